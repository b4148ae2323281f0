config:
  slurmstack:stackFile: stacks/npu.yaml
