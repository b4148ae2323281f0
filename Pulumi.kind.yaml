config:
  slurmstack:stackFile: stacks/kind.yaml
