name: Tools
description: A JDK, micromamba and user namespaces, and the Pulumi CLI where it is asked for.
inputs:
  pulumi:
    description: Whether to install Pulumi's released CLI, with its Java host.
    default: "false"
runs:
  using: composite
  steps:
    - uses: actions/setup-java@b6effb05e454b25005698d916606bdc6ffcbf961 # v5.7.0
      with:
        distribution: temurin
        java-version: "17"
        cache: maven
    - uses: mamba-org/setup-micromamba@d7c9bd84e824b79d2af72a2d4196c7f4300d3476 # v3.0.0
      with:
        init-shell: none
        generate-run-shell: false
    # Slurm's rehearsal runs in a user namespace, which Ubuntu 24.04 restricts. A runner of your own is left as it is.
    - id: namespaces
      if: runner.environment == 'github-hosted'
      shell: bash
      run: |
        key=kernel.apparmor_restrict_unprivileged_userns
        if [ "$(sysctl --ignore --values "$key")" = 1 ]; then sudo sysctl --write "$key=0"; fi
    - if: inputs.pulumi == 'true'
      uses: pulumi/actions@8e5e406f4007fca908480587cb9893c07090f58d # v7.0.0
      with:
        pulumi-version: 3.277.0
