# yaml-language-server: $schema=schema.json
# AMD GPUs on a cluster that exists. The image is a placeholder.
name: amd
existing: {context: amd-lab, storageClass: standard}
pools:
  system:
    role: system
    size: 2
    labels: {role: system}
    allocatable: {cpu: 8, memory: 30Gi}
  mi300:
    size: 4
    labels: {accelerator: mi300x}
    taints: ["amd.com/gpu=present:NoSchedule"]
    allocatable: {cpu: 190, memory: 2000Gi, amd.com/gpu: 8}
    accelerator: {vendor: amd}
    image: registry.example.com/slurmd-rocm:26.05.3
    shmSize: 64Gi
