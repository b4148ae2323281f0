# Model-written.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: master
    labels: {kubernetes.io/hostname: "master", kubernetes.io/os: "linux", kubernetes.io/arch: "amd64", node-role.kubernetes.io/control-plane: ""}
  spec: {taints: [{key: "node-role.kubernetes.io/control-plane", effect: "NoSchedule"}]}
  status:
    capacity: {cpu: "8", memory: "32000000Ki", pods: "110"}
    allocatable: {cpu: "8", memory: "32000000Ki", pods: "110"}
    conditions: [{type: Ready, status: "True"}]
- apiVersion: v1
  kind: Node
  metadata:
    name: gpu-1
    labels: {kubernetes.io/hostname: "gpu-1", kubernetes.io/os: "linux", kubernetes.io/arch: "amd64", nvidia.com/gpu.product: "NVIDIA-A40", nvidia.com/cuda.driver.major: "580"}
  spec: {}
  status:
    capacity: {cpu: "64", memory: "527900000Ki", pods: "110", nvidia.com/gpu: "4", rdma/hca: "63"}
    allocatable: {cpu: "64", memory: "527900000Ki", pods: "110", nvidia.com/gpu: "4", rdma/hca: "63"}
    conditions: [{type: Ready, status: "True"}]
- apiVersion: v1
  kind: Node
  metadata:
    name: gpu-2
    labels: {kubernetes.io/hostname: "gpu-2", kubernetes.io/os: "linux", kubernetes.io/arch: "amd64", nvidia.com/gpu.product: "NVIDIA-A40", nvidia.com/cuda.driver.major: "580"}
  spec: {}
  status:
    capacity: {cpu: "64", memory: "527100000Ki", pods: "110", nvidia.com/gpu: "4", rdma/hca: "63"}
    allocatable: {cpu: "64", memory: "527100000Ki", pods: "110", nvidia.com/gpu: "4", rdma/hca: "63"}
    conditions: [{type: Ready, status: "True"}]
- apiVersion: v1
  kind: Node
  metadata:
    name: gpu-3
    labels: {kubernetes.io/hostname: "gpu-3", kubernetes.io/os: "linux", kubernetes.io/arch: "amd64", nvidia.com/gpu.product: "NVIDIA-A40", nvidia.com/cuda.driver.major: "580"}
  spec: {unschedulable: true, taints: [{key: "node.kubernetes.io/unschedulable", effect: "NoSchedule"}]}
  status:
    capacity: {cpu: "64", memory: "527900000Ki", pods: "110", nvidia.com/gpu: "4", rdma/hca: "63"}
    allocatable: {cpu: "64", memory: "527900000Ki", pods: "110", nvidia.com/gpu: "4", rdma/hca: "63"}
    conditions: [{type: Ready, status: "True"}]
- apiVersion: v1
  kind: Node
  metadata:
    name: gpu-4
    labels: {kubernetes.io/hostname: "gpu-4", kubernetes.io/os: "linux", kubernetes.io/arch: "amd64", nvidia.com/gpu.product: "NVIDIA-A40", nvidia.com/cuda.driver.major: "580"}
  spec: {taints: [{key: "node.kubernetes.io/unreachable", effect: "NoExecute"}]}
  status:
    capacity: {cpu: "64", memory: "527900000Ki", pods: "110", nvidia.com/gpu: "4", rdma/hca: "63"}
    allocatable: {cpu: "64", memory: "527900000Ki", pods: "110", nvidia.com/gpu: "4", rdma/hca: "63"}
    conditions: [{type: Ready, status: "Unknown"}]
- apiVersion: v1
  kind: Node
  metadata:
    name: npu-1
    labels: {kubernetes.io/hostname: "npu-1", kubernetes.io/os: "linux", kubernetes.io/arch: "amd64"}
  spec: {}
  status:
    capacity: {cpu: "96", memory: "790000000Ki", pods: "110", huawei.com/Ascend310P: "4"}
    allocatable: {cpu: "96", memory: "790000000Ki", pods: "110", huawei.com/Ascend310P: "4"}
    conditions: [{type: Ready, status: "True"}]
- apiVersion: v1
  kind: Node
  metadata:
    name: small-1
    labels: {kubernetes.io/hostname: "small-1", kubernetes.io/os: "linux", kubernetes.io/arch: "amd64"}
  spec: {}
  status:
    capacity: {cpu: "16", memory: "65000000Ki", pods: "110"}
    allocatable: {cpu: "16", memory: "65000000Ki", pods: "110"}
    conditions: [{type: Ready, status: "True"}]
- apiVersion: v1
  kind: Node
  metadata:
    name: big-1
    labels: {kubernetes.io/hostname: "big-1", kubernetes.io/os: "linux", kubernetes.io/arch: "amd64"}
  spec: {}
  status:
    capacity: {cpu: "16", memory: "260000000Ki", pods: "110"}
    allocatable: {cpu: "16", memory: "260000000Ki", pods: "110"}
    conditions: [{type: Ready, status: "True"}]
