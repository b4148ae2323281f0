# Lints the workers' images on a change, and on request builds them and pushes them to this repository's packages.
name: Images
on:
  pull_request:
    paths: ["images/**"]
  workflow_dispatch:
permissions: {}
jobs:
  lint:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: docker run --rm --volume "$PWD:/work:ro" --workdir /work ghcr.io/hadolint/hadolint:v2.15.1 hadolint images/*/Dockerfile
      - run: shellcheck images/*/install.sh
  push:
    if: github.event_name == 'workflow_dispatch'
    needs: lint
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    permissions:
      contents: read
      packages: write
    strategy:
      fail-fast: false
      matrix:
        image: [efa, neuron]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: push
        env:
          IMAGE: ${{ matrix.image }}
          TOKEN: ${{ github.token }}
        run: |
          # The tag starts with Slurm's version, from which `check` and `up` tell the release.
          base=$(sed -n 's/^ARG BASE=.*://p' "images/$IMAGE/Dockerfile")
          name=ghcr.io/${GITHUB_REPOSITORY,,}/slurmd-$IMAGE:$base-${GITHUB_SHA:0:12}
          docker build --tag "$name" "images/$IMAGE"
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          docker push "$name"
          echo "Give the pool this line: image: $name" >>"$GITHUB_STEP_SUMMARY"
