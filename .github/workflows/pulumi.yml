# One Pulumi command with real credentials. Nothing calls it until the repository variable SLURMSTACK_ENVIRONMENTS
# lists stacks, as ["dev", "prod"]. Each needs two GitHub environments: NAME, which may change the stack, and
# NAME-preview, which may only read it. They hold:
#   variables  AWS_ROLE_ARN and AWS_REGION, for OIDC; PULUMI_BACKEND_URL, unless the state is in Pulumi Cloud
#   secrets    PULUMI_ACCESS_TOKEN or PULUMI_CONFIG_PASSPHRASE; KUBECONFIG_TEXT, for an existing cluster
name: Pulumi
on:
  workflow_call:
    inputs:
      stack:
        type: string
        required: true
      command:
        description: preview, up or drift
        type: string
        required: true
permissions: {}
defaults:
  run:
    shell: bash
jobs:
  pulumi:
    name: ${{ inputs.command }}
    runs-on: ubuntu-24.04
    timeout-minutes: ${{ inputs.command == 'up' && 355 || 45 }}
    environment: ${{ inputs.command == 'up' && inputs.stack || format('{0}-preview', inputs.stack) }}
    # One update of a stack at a time, never cancelled. What only reads waits for nothing.
    concurrency:
      group: pulumi-${{ inputs.stack }}-${{ inputs.command == 'up' && 'up' || github.run_id }}
      cancel-in-progress: false
    permissions:
      contents: read
      id-token: write
    env:
      STACK: ${{ inputs.stack }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
        with:
          pulumi: true
      - id: login
        if: vars.AWS_ROLE_ARN != ''
        uses: aws-actions/configure-aws-credentials@e6de054238d6b7531b4efff3b6587d9aade6a06c # v6.2.3
        with:
          role-to-assume: ${{ vars.AWS_ROLE_ARN }}
          aws-region: ${{ vars.AWS_REGION }}
          # As long as the job: the default hour would end in the middle of an EKS update. The role must allow it.
          role-duration-seconds: ${{ inputs.command == 'up' && 21600 || 3600 }}
      - id: subjects
        name: Say what the role must trust
        if: failure() && steps.login.outcome == 'failure'
        env:
          ENVIRONMENT: ${{ inputs.command == 'up' && inputs.stack || format('{0}-preview', inputs.stack) }}
        run: |
          with_ids="$GITHUB_REPOSITORY_OWNER@$GITHUB_REPOSITORY_OWNER_ID/${GITHUB_REPOSITORY#*/}@$GITHUB_REPOSITORY_ID"
          echo "::error::The role must trust the subject repo:$with_ids:environment:$ENVIRONMENT." \
            "A repository from before July 2026 may send repo:$GITHUB_REPOSITORY:environment:$ENVIRONMENT instead."
      - id: run
        name: Run Pulumi
        env:
          COMMAND: ${{ inputs.command }}
          KUBECONFIG_TEXT: ${{ secrets.KUBECONFIG_TEXT }}
          PULUMI_BACKEND_URL: ${{ vars.PULUMI_BACKEND_URL }}
          PULUMI_ACCESS_TOKEN: ${{ secrets.PULUMI_ACCESS_TOKEN }}
          PULUMI_CONFIG_PASSPHRASE: ${{ secrets.PULUMI_CONFIG_PASSPHRASE }}
        run: |
          if [ -n "$KUBECONFIG_TEXT" ]; then
            export KUBECONFIG=$RUNNER_TEMP/kubeconfig
            (umask 077 && printf '%s\n' "$KUBECONFIG_TEXT" >"$KUBECONFIG")
          fi
          flags=(--stack "$STACK" --policy-pack policies --non-interactive --diff)
          if [ "$COMMAND" = drift ]; then flags+=(--refresh --expect-no-changes); fi

          # Before an update too: only a preview lets the pack stop it before it starts, and approval may be days old.
          status=0
          pulumi preview "${flags[@]}" 2>&1 | tee "$RUNNER_TEMP/preview.txt" || status=$?
          { printf '## %s: pulumi preview\n\n' "$STACK"; tail -n 2000 "$RUNNER_TEMP/preview.txt" | tr -d '\r' | sed 's/^/    /'; } >>"$GITHUB_STEP_SUMMARY"
          if [ "$status" != 0 ] && grep -qE 'asked for the client to provide credentials|: Unauthorized' "$RUNNER_TEMP/preview.txt"; then
            echo "::error::The cluster does not know this job's identity. On EKS, list its role in eks.admins (eks.viewers for previews), and have an admin run pulumi up once."
          fi
          [ "$status" = 0 ] || exit "$status"
          if [ "$COMMAND" = up ]; then pulumi up "${flags[@]}" --yes --skip-preview; fi
