# All but `preview` needs no secret, and so runs for a fork too. comment.yml posts the reports.
name: Pull request
on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
permissions:
  contents: read
concurrency:
  group: pull-request-${{ github.event.pull_request.number }}
  cancel-in-progress: true
defaults:
  run:
    shell: bash
jobs:
  environments:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    outputs:
      names: ${{ steps.list.outputs.names }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
          fetch-depth: 2
      - id: list
        name: List the stack files, before and after
        run: |
          names=()
          while read -r file; do
            name=$(basename "$file" .yaml)
            if [[ ! $name =~ ^[A-Za-z0-9][A-Za-z0-9_.-]*$ ]]; then
              echo "Name each file in stacks/ with letters, digits, '_', '.' and '-'." >&2
              exit 1
            fi
            names+=("\"$name\"")
          done < <(for ref in HEAD^1 HEAD; do git ls-tree --name-only "$ref" stacks/; done | grep -E '\.yaml"?$' | sort -u)
          (IFS=,; echo "names=[${names[*]}]") >>"$GITHUB_OUTPUT"

  stack:
    needs: environments
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
      # To upload SARIF. A private repository needs both.
      actions: read
      security-events: write
    strategy:
      fail-fast: false
      matrix:
        name: ${{ fromJSON(needs.environments.outputs.names) }}
    env:
      NAME: ${{ matrix.name }}
      STACK: stacks/${{ matrix.name }}.yaml
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
          # The checkout is the merge, and its first parent is the base branch.
          fetch-depth: 2
      - uses: ./.github/actions/tools
      - id: check
        name: Check
        if: hashFiles(env.STACK) != ''
        run: |
          ./slurmstack check "$STACK" --format sarif >"$RUNNER_TEMP/check.sarif" || true
          ./slurmstack check "$STACK" 2>&1 | tee "$RUNNER_TEMP/check.txt"
      - name: Annotate the findings
        if: ${{ !cancelled() && steps.check.outcome != 'skipped' }}
        # A private repository may have no code scanning. The report has the findings too.
        continue-on-error: true
        uses: github/codeql-action/upload-sarif@ff2f1c621b7f889edc0d3c761ac2e6a3f8cdb0dd # v4.37.7
        with:
          sarif_file: ${{ runner.temp }}/check.sarif
          category: slurmstack-${{ matrix.name }}
      - id: diff
        name: Diff
        if: ${{ !cancelled() }}
        env:
          ACKNOWLEDGED: ${{ contains(github.event.pull_request.labels.*.name, 'acknowledge-disruption') }}
        run: |
          old=HEAD^1:$STACK new=$STACK flags=(--format markdown)
          git cat-file -e "$old" 2>/dev/null || old=/dev/null
          [ -f "$new" ] || new=/dev/null
          if [ "$ACKNOWLEDGED" = true ]; then flags+=(--acknowledge); fi
          ./slurmstack diff "$old" "$new" "${flags[@]}" 2>&1 >"$RUNNER_TEMP/diff.md" | tee "$RUNNER_TEMP/diff.txt"
      - id: rehearse
        name: Rehearse
        if: ${{ !cancelled() && steps.check.outcome == 'success' }}
        run: ./slurmstack rehearse "$STACK" 2>&1 | tee "$RUNNER_TEMP/rehearse.txt"
      - id: report
        name: Report
        if: ${{ !cancelled() }}
        env:
          CHECK: ${{ steps.check.outcome }}
          DIFF: ${{ steps.diff.outcome }}
          REHEARSE: ${{ steps.rehearse.outcome }}
        run: |
          cd "$RUNNER_TEMP"
          # Indented, it is a code block that nothing in it can close.
          explain() {
            if [ "$2" = failure ] && [ -s "$1.txt" ]; then
              printf '\n**%s** failed:\n\n' "$1"
              head -c 6000 "$1.txt" | tr -d '\r' | sed 's/^/    /'
              echo
            fi
          }
          {
            if [ -s diff.md ]; then cat diff.md; else echo "## $NAME"; fi
            printf '\ncheck: %s · diff: %s · rehearse: %s\n' "$CHECK" "$DIFF" "$REHEARSE"
            if grep -qs -e --acknowledge diff.md; then
              printf '\nTo acknowledge, add the label **acknowledge-disruption**.\n'
            fi
            explain check "$CHECK"
            explain diff "$DIFF"
            explain rehearse "$REHEARSE"
          } | tee -a "$GITHUB_STEP_SUMMARY" >"report-$NAME.md"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: report-${{ matrix.name }}
          path: ${{ runner.temp }}/report-${{ matrix.name }}.md
          retention-days: 7
          overwrite: true

  preview:
    if: vars.SLURMSTACK_ENVIRONMENTS != '' && github.event.pull_request.head.repo.full_name == github.repository
    permissions:
      contents: read
      id-token: write
    strategy:
      fail-fast: false
      matrix:
        name: ${{ fromJSON(vars.SLURMSTACK_ENVIRONMENTS || '["none"]') }}
    uses: ./.github/workflows/pulumi.yml
    with:
      stack: ${{ matrix.name }}
      command: preview
    secrets: inherit
