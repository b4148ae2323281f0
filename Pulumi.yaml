name: slurmstack
description: Slurm on Kubernetes from one short file.
runtime: java
config:
  stackFile:
    type: string
    description: The stack file, relative to this folder.
