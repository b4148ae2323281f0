# A fork's run may not write a comment, so this one does. It runs from the default branch, checks nothing out, and
# treats the reports as text.
name: Comment
on:
  workflow_run:
    workflows: [Pull request]
    types: [completed]
permissions: {}
concurrency:
  group: comment-${{ github.event.workflow_run.head_repository.id }}-${{ github.event.workflow_run.head_branch }}
defaults:
  run:
    shell: bash
jobs:
  comment:
    if: github.event.workflow_run.event == 'pull_request' && github.event.workflow_run.conclusion != 'cancelled'
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      actions: read
      pull-requests: write
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: report-*
          merge-multiple: true
          path: ${{ runner.temp }}/reports
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - id: post
        name: Post or update the comment
        env:
          GH_TOKEN: ${{ github.token }}
          HEAD: ${{ github.event.workflow_run.head_repository.owner.login }}:${{ github.event.workflow_run.head_branch }}
          COMMIT: ${{ github.event.workflow_run.head_sha }}
          RUN: ${{ github.event.workflow_run.html_url }}
          MARK: <!-- slurmstack report -->
        run: |
          cd "$RUNNER_TEMP"
          api=repos/$GITHUB_REPOSITORY
          # The number comes from GitHub, never from the run. A commit that is no longer the head gets no comment.
          number=$(gh api --method GET "$api/pulls" --raw-field "head=$HEAD" |
            jq '[.[] | select(.head.sha == env.COMMIT)][0].number // empty')
          [ -n "$number" ] || exit 0

          echo "$MARK" >body.md
          shopt -s nullglob
          for report in reports/*.md; do
            if [ "$(cat body.md "$report" | wc -c)" -lt 64000 ]; then
              cat "$report"
            else
              echo "One report does not fit here. It is in the run's summary."
            fi >part.md
            { cat part.md; echo; } >>body.md
          done
          echo "For $COMMIT, from [this run]($RUN)." >>body.md

          id=$(gh api --paginate "$api/issues/$number/comments" |
            jq --slurp '[.[][] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARK)))][0].id // empty')
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "$api/issues/comments/$id" --field body=@body.md
          else
            gh api --silent --method POST "$api/issues/$number/comments" --field body=@body.md
          fi
