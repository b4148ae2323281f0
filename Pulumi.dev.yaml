config:
  slurmstack:stackFile: stacks/dev.yaml
