# Previews every environment, so that whoever approves one has read what it does. Then updates them, one at a time.
name: Deploy
on:
  push:
    branches: [main]
  workflow_dispatch:
permissions: {}
jobs:
  preview:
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
      command: preview
    secrets: inherit

  up:
    needs: preview
    permissions:
      contents: read
      id-token: write
    strategy:
      max-parallel: 1
      matrix:
        name: ${{ fromJSON(vars.SLURMSTACK_ENVIRONMENTS || '["none"]') }}
    uses: ./.github/workflows/pulumi.yml
    with:
      stack: ${{ matrix.name }}
      command: up
    secrets: inherit
