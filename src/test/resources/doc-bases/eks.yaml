# The manual's fragments are laid over this stack, or over existing.yaml.
name: lab
eks: {region: us-east-1, version: "1.35"}
pools:
  system: {role: system, instanceType: m7i.2xlarge, size: 2}
  cpu: {instanceType: c7i.2xlarge, size: 4}
  gpu: {instanceType: g6e.12xlarge, size: 4, shmSize: 32Gi}
storage:
  home: {efs: {}, mountPath: /home}
