# Fails when an environment is not what the default branch describes. It changes neither the cluster nor the state.
name: Drift
on:
  schedule:
    - cron: "17 5 * * *"
  workflow_dispatch:
permissions: {}
jobs:
  drift:
    if: vars.SLURMSTACK_ENVIRONMENTS != ''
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
      command: drift
    secrets: inherit
