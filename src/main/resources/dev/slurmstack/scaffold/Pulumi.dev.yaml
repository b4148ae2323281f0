config:
  @NAME@:stackFile: stacks/dev.yaml
