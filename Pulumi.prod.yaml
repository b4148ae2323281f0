config:
  slurmstack:stackFile: stacks/prod.yaml
