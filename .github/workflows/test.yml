name: Test
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      - run: .ci/run

  long:
    name: The longest runs of the engine
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      - run: ./mvnw --batch-mode -Plong test

  moto:
    name: The AWS side, applied against moto
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      - run: ./mvnw --batch-mode -Pmoto test

  conformance:
    name: Pulumi's released CLI and the published charts
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
        with:
          pulumi: true
      - name: Download the pinned charts and provider
        run: scripts/download-pinned "$RUNNER_TEMP/pinned"
      - name: Test
        run: |
          export SLURMSTACK_CHARTS=$RUNNER_TEMP/pinned/charts PATH=$RUNNER_TEMP/pinned/bin:$PATH
          ./mvnw --batch-mode -Pcharts test
          ./mvnw --batch-mode -Pconformance test

  live:
    name: Jobs on kind, with the real images
    runs-on: ubuntu-24.04
    timeout-minutes: 150
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
          fetch-depth: 0 # The upgrade test deploys the first release from the history.
      - uses: ./.github/actions/tools
        with:
          pulumi: true
      - name: Download the pinned charts and provider
        run: scripts/download-pinned "$RUNNER_TEMP/pinned"
      - name: Test
        run: |
          sudo sysctl fs.inotify.max_user_instances=1024 # Four kubelets need more than the default.
          export SLURMSTACK_CHARTS=$RUNNER_TEMP/pinned/charts PATH=$RUNNER_TEMP/pinned/bin:$PATH
          scripts/live-on-kind
