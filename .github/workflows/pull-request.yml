name: Pull request
on: pull_request
permissions:
  contents: read
jobs:
  stacks:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      - run: |
          for stack in stacks/*.yaml; do
            ./slurmstack check "$stack"
            ./slurmstack rehearse "$stack"
          done
