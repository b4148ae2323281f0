name: @NAME@
description: Slurm on Kubernetes.
runtime: java
config:
  stackFile:
    type: string
    description: The stack file, relative to this folder.
