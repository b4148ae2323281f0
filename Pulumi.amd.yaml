config:
  slurmstack:stackFile: stacks/amd.yaml
