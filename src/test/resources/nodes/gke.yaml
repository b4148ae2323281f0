# Model-written.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-lab-a100-1-a
    labels: {kubernetes.io/hostname: "gke-lab-a100-1-a", kubernetes.io/os: "linux", kubernetes.io/arch: "amd64", cloud.google.com/gke-nodepool: "a100-1", node.kubernetes.io/instance-type: "a2-highgpu-2g", cloud.google.com/gke-accelerator: "nvidia-tesla-a100"}
  spec: {taints: [{key: "nvidia.com/gpu", value: "present", effect: "NoSchedule"}]}
  status:
    capacity: {cpu: "24", memory: "175000000Ki", pods: "110", nvidia.com/gpu: "2"}
    allocatable: {cpu: "23870m", memory: "160000901Ki", pods: "110", nvidia.com/gpu: "2", ephemeral-storage: "47060071478"}
    conditions: [{type: Ready, status: "True"}]
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-lab-a100-1-b
    labels: {kubernetes.io/hostname: "gke-lab-a100-1-b", kubernetes.io/os: "linux", kubernetes.io/arch: "amd64", cloud.google.com/gke-nodepool: "a100-1", node.kubernetes.io/instance-type: "a2-highgpu-2g", cloud.google.com/gke-accelerator: "nvidia-tesla-a100"}
  spec: {taints: [{key: "nvidia.com/gpu", value: "present", effect: "NoSchedule"}, {key: "DeletionCandidateOfClusterAutoscaler", value: "1", effect: "PreferNoSchedule"}]}
  status:
    capacity: {cpu: "24", memory: "175000000Ki", pods: "110", nvidia.com/gpu: "2"}
    allocatable: {cpu: "23870m", memory: "160000001Ki", pods: "110", nvidia.com/gpu: "2", ephemeral-storage: "47060071478"}
    conditions: [{type: Ready, status: "True"}]
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-lab-a100-1-c
    labels: {kubernetes.io/hostname: "gke-lab-a100-1-c", kubernetes.io/os: "linux", kubernetes.io/arch: "amd64", cloud.google.com/gke-nodepool: "a100-1", node.kubernetes.io/instance-type: "a2-highgpu-2g", cloud.google.com/gke-accelerator: "nvidia-tesla-a100"}
  spec: {unschedulable: true, taints: [{key: "nvidia.com/gpu", value: "present", effect: "NoSchedule"}, {key: "node.kubernetes.io/unschedulable", effect: "NoSchedule"}]}
  status:
    capacity: {cpu: "24", memory: "175000000Ki", pods: "110", nvidia.com/gpu: "2"}
    allocatable: {cpu: "23870m", memory: "160000901Ki", pods: "110", nvidia.com/gpu: "2", ephemeral-storage: "47060071478"}
    conditions: [{type: Ready, status: "True"}]
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-lab-a100-1-d
    labels: {kubernetes.io/hostname: "gke-lab-a100-1-d", kubernetes.io/os: "linux", kubernetes.io/arch: "amd64", cloud.google.com/gke-nodepool: "a100-1", node.kubernetes.io/instance-type: "a2-highgpu-2g", cloud.google.com/gke-accelerator: "nvidia-tesla-a100"}
  spec: {taints: [{key: "nvidia.com/gpu", value: "present", effect: "NoSchedule"}, {key: "node.kubernetes.io/unreachable", effect: "NoExecute"}]}
  status:
    capacity: {cpu: "24", memory: "175000000Ki", pods: "110", nvidia.com/gpu: "2"}
    allocatable: {cpu: "23870m", memory: "160000901Ki", pods: "110", nvidia.com/gpu: "2", ephemeral-storage: "47060071478"}
    conditions: [{type: Ready, status: "False"}]
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-lab-default-pool-a
    labels: {kubernetes.io/hostname: "gke-lab-default-pool-a", kubernetes.io/os: "linux", kubernetes.io/arch: "amd64", cloud.google.com/gke-nodepool: "default-pool", node.kubernetes.io/instance-type: "e2-standard-4"}
  spec: {}
  status:
    capacity: {cpu: "4", memory: "16390000Ki", pods: "110"}
    allocatable: {cpu: "3920m", memory: "13590000Ki", pods: "110"}
    conditions: [{type: Ready, status: "True"}]
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-lab-default-pool-b
    labels: {kubernetes.io/hostname: "gke-lab-default-pool-b", kubernetes.io/os: "linux", kubernetes.io/arch: "amd64", cloud.google.com/gke-nodepool: "default-pool", node.kubernetes.io/instance-type: "e2-standard-4"}
  spec: {}
  status:
    capacity: {cpu: "4", memory: "16390000Ki", pods: "110"}
    allocatable: {cpu: "3920m", memory: "13590000Ki", pods: "110"}
    conditions: [{type: Ready, status: "True"}]
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-lab-highmem-a
    labels: {kubernetes.io/hostname: "gke-lab-highmem-a", kubernetes.io/os: "linux", kubernetes.io/arch: "amd64", cloud.google.com/gke-nodepool: "highmem", node.kubernetes.io/instance-type: "n2-highmem-32"}
  spec: {}
  status:
    capacity: {cpu: "32", memory: "264000000Ki", pods: "110"}
    allocatable: {cpu: "31850m", memory: "249000000Ki", pods: "110"}
    conditions: [{type: Ready, status: "True"}]
- apiVersion: v1
  kind: Node
  metadata:
    name: gke-lab-windows-a
    labels: {kubernetes.io/hostname: "gke-lab-windows-a", kubernetes.io/os: "windows", kubernetes.io/arch: "amd64", cloud.google.com/gke-nodepool: "windows"}
  spec: {}
  status:
    capacity: {cpu: "4", memory: "16390000Ki", pods: "110"}
    allocatable: {cpu: "4", memory: "16390000Ki", pods: "110"}
    conditions: [{type: Ready, status: "True"}]
