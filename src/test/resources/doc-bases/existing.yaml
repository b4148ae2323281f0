# The manual's fragments are laid over this stack, or over eks.yaml.
name: lab
existing: {context: lab, namespace: hpc}
pools:
  system: {role: system, size: 2, labels: {role: system}, allocatable: {cpu: 16, memory: 64Gi}}
  cpu: {size: 4, labels: {role: cpu}, allocatable: {cpu: 32, memory: 120Gi}}
  gpu:
    size: 4
    labels: {role: gpu}
    taints: ["nvidia.com/gpu:NoSchedule"]
    allocatable: {cpu: 94, memory: 980Gi, nvidia.com/gpu: 8}
    accelerator: {vendor: nvidia}
    shmSize: 64Gi
