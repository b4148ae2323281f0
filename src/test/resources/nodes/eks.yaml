# Model-written.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-10-0-0-1.ec2.internal
    labels: {kubernetes.io/hostname: "ip-10-0-0-1.ec2.internal", kubernetes.io/os: "linux", kubernetes.io/arch: "amd64", eks.amazonaws.com/nodegroup: "core", node.kubernetes.io/instance-type: "m7i.xlarge", topology.kubernetes.io/zone: "us-east-1a"}
  spec: {}
  status:
    capacity: {cpu: "4", memory: "16069000Ki", pods: "58", hugepages-2Mi: "0"}
    allocatable: {cpu: "3920m", memory: "15030000Ki", pods: "58", hugepages-2Mi: "0", attachable-volumes-aws-ebs: "25"}
    conditions: [{type: Ready, status: "True"}]
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-10-0-0-2.ec2.internal
    labels: {kubernetes.io/hostname: "ip-10-0-0-2.ec2.internal", kubernetes.io/os: "linux", kubernetes.io/arch: "amd64", eks.amazonaws.com/nodegroup: "core", node.kubernetes.io/instance-type: "m7i.xlarge", topology.kubernetes.io/zone: "us-east-1b"}
  spec: {}
  status:
    capacity: {cpu: "4", memory: "16069000Ki", pods: "58", hugepages-2Mi: "0"}
    allocatable: {cpu: "3920m", memory: "15052000Ki", pods: "58", hugepages-2Mi: "0", attachable-volumes-aws-ebs: "25"}
    conditions: [{type: Ready, status: "True"}]
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-10-0-1-1.ec2.internal
    labels: {kubernetes.io/hostname: "ip-10-0-1-1.ec2.internal", kubernetes.io/os: "linux", kubernetes.io/arch: "amd64", eks.amazonaws.com/nodegroup: "H100", eks.amazonaws.com/nodegroup-image: "ami-0abc", node.kubernetes.io/instance-type: "p5.48xlarge", topology.kubernetes.io/zone: "us-east-1a"}
  spec: {taints: [{key: "nvidia.com/gpu", value: "true", effect: "NoSchedule"}]}
  status:
    capacity: {cpu: "192", memory: "2097100000Ki", pods: "100", nvidia.com/gpu: "8", vpc.amazonaws.com/efa: "32"}
    allocatable: {cpu: "191450m", memory: "2040100001Ki", pods: "100", nvidia.com/gpu: "8", vpc.amazonaws.com/efa: "32"}
    conditions: [{type: Ready, status: "True"}]
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-10-0-1-2.ec2.internal
    labels: {kubernetes.io/hostname: "ip-10-0-1-2.ec2.internal", kubernetes.io/os: "linux", kubernetes.io/arch: "amd64", eks.amazonaws.com/nodegroup: "H100", eks.amazonaws.com/nodegroup-image: "ami-0abc", node.kubernetes.io/instance-type: "p5.48xlarge", topology.kubernetes.io/zone: "us-east-1a"}
  spec: {taints: [{key: "nvidia.com/gpu", value: "true", effect: "NoSchedule"}]}
  status:
    capacity: {cpu: "192", memory: "2097100000Ki", pods: "100", nvidia.com/gpu: "8", vpc.amazonaws.com/efa: "32"}
    allocatable: {cpu: "191450m", memory: "2040000001Ki", pods: "100", nvidia.com/gpu: "8", vpc.amazonaws.com/efa: "32"}
    conditions: [{type: Ready, status: "True"}]
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-10-0-1-3.ec2.internal
    labels: {kubernetes.io/hostname: "ip-10-0-1-3.ec2.internal", kubernetes.io/os: "linux", kubernetes.io/arch: "amd64", eks.amazonaws.com/nodegroup: "H100", eks.amazonaws.com/nodegroup-image: "ami-0abc", node.kubernetes.io/instance-type: "p5.48xlarge", topology.kubernetes.io/zone: "us-east-1a"}
  spec: {unschedulable: true, taints: [{key: "nvidia.com/gpu", value: "true", effect: "NoSchedule"}, {key: "node.kubernetes.io/unschedulable", effect: "NoSchedule"}]}
  status:
    capacity: {cpu: "192", memory: "2097100000Ki", pods: "100", nvidia.com/gpu: "8", vpc.amazonaws.com/efa: "32"}
    allocatable: {cpu: "191450m", memory: "2040100001Ki", pods: "100", nvidia.com/gpu: "8", vpc.amazonaws.com/efa: "32"}
    conditions: [{type: Ready, status: "True"}]
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-10-0-1-4.ec2.internal
    labels: {kubernetes.io/hostname: "ip-10-0-1-4.ec2.internal", kubernetes.io/os: "linux", kubernetes.io/arch: "amd64", eks.amazonaws.com/nodegroup: "H100", eks.amazonaws.com/nodegroup-image: "ami-0abc", node.kubernetes.io/instance-type: "p5.48xlarge", topology.kubernetes.io/zone: "us-east-1a"}
  spec: {taints: [{key: "nvidia.com/gpu", value: "true", effect: "NoSchedule"}, {key: "node.kubernetes.io/unreachable", effect: "NoExecute"}]}
  status:
    capacity: {cpu: "192", memory: "2097100000Ki", pods: "100", nvidia.com/gpu: "8", vpc.amazonaws.com/efa: "32"}
    allocatable: {cpu: "191450m", memory: "2040100001Ki", pods: "100", nvidia.com/gpu: "8", vpc.amazonaws.com/efa: "32"}
    conditions: [{type: Ready, status: "Unknown"}]
- apiVersion: v1
  kind: Node
  metadata:
    name: ip-10-0-1-5.ec2.internal
    labels: {kubernetes.io/hostname: "ip-10-0-1-5.ec2.internal", kubernetes.io/os: "linux", kubernetes.io/arch: "amd64", eks.amazonaws.com/nodegroup: "H100", eks.amazonaws.com/nodegroup-image: "ami-0abc", node.kubernetes.io/instance-type: "p5.48xlarge", topology.kubernetes.io/zone: "us-east-1a"}
  spec: {taints: [{key: "nvidia.com/gpu", value: "true", effect: "NoSchedule"}]}
  status:
    capacity: {cpu: "192", memory: "2097100000Ki", pods: "100", nvidia.com/gpu: "8", vpc.amazonaws.com/efa: "32"}
    allocatable: {cpu: "191450m", memory: "2040100001Ki", pods: "100", nvidia.com/gpu: "7", vpc.amazonaws.com/efa: "32"}
    conditions: [{type: Ready, status: "True"}]
- apiVersion: v1
  kind: Node
  metadata:
    name: fargate-ip-10-0-2-1.ec2.internal
    labels: {kubernetes.io/os: linux, eks.amazonaws.com/compute-type: fargate}
  spec: {taints: [{key: eks.amazonaws.com/compute-type, value: fargate, effect: NoSchedule}]}
  status:
    allocatable: {cpu: "2", memory: 8Gi, pods: "1"}
    conditions: [{type: Ready, status: "True"}]
