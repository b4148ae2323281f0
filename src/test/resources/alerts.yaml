# For each alert of stacks/teams.yaml: series that must fire it, and series that are near and must not.
SlurmControllerDown:
  after: 6m
  fires: {'up{job="slurm/slurm-controller"}': 0+0x10, 'up{job="other/slurm-controller"}': 1+0x10}
  quiet: {'up{job="slurm/slurm-controller"}': 1 1 0 0 0 1 1 1}
SlurmNodeDrained:
  after: 16m
  fires: {'slurm_partition_nodes_drained{job="slurm/slurm-controller", partition="gpu"}': 1+0x20}
  quiet:
    slurm_partition_nodes_drained{job="slurm/slurm-controller", partition="gpu"}: 0+0x12 1+0x8
    slurm_partition_nodes_draining{job="slurm/slurm-controller", partition="gpu"}: 1+0x20
SlurmWorkerPending:
  after: 21m
  fires: {'kube_pod_status_phase{namespace="slurm", pod="slurm-worker-gpu-3", phase="Pending"}': 1+0x30}
  quiet:
    kube_pod_status_phase{namespace="slurm", pod="slurm-worker-gpu-3", phase="Pending"}: 1+0x12 0+0x18
    kube_pod_status_phase{namespace="slurm", pod="slurm-worker-gpu-3", phase="Running"}: 1+0x30
SlurmGpusIdle:
  after: 121m
  fires:
    slurm_partition_nodes_idle{job="slurm/slurm-controller", partition="gpu"}: 2+0x130
    slurm_partition_nodes_drained{job="slurm/slurm-controller", partition="gpu"}: 1+0x130
  quiet:
    slurm_partition_nodes_idle{job="slurm/slurm-controller", partition="gpu"}: 1+0x130
    slurm_partition_nodes_drained{job="slurm/slurm-controller", partition="gpu"}: 0+0x60 1 0+0x70
    slurm_partition_nodes_drained{job="slurm/slurm-controller", partition="cpu"}: 0+0x130
    slurm_partition_nodes_idle{job="slurm/slurm-controller", partition="cpu"}: 1+0x130
SlurmDiskFull:
  after: 11m
  fires:
    kubelet_volume_stats_available_bytes{namespace="slurm", persistentvolumeclaim="slurm-controller-state"}: 5+0x15
    kubelet_volume_stats_capacity_bytes{namespace="slurm", persistentvolumeclaim="slurm-controller-state"}: 100+0x15
  quiet:
    kubelet_volume_stats_available_bytes{namespace="slurm", persistentvolumeclaim="slurm-controller-state"}: 11+0x15
    kubelet_volume_stats_capacity_bytes{namespace="slurm", persistentvolumeclaim="slurm-controller-state"}: 100+0x15
SlurmNodeDiskFull:
  after: 11m
  fires:
    node_filesystem_avail_bytes{instance="10.0.0.1:9100", fstype="xfs", mountpoint="/", device="a"}: 14+0x15
    node_filesystem_size_bytes{instance="10.0.0.1:9100", fstype="xfs", mountpoint="/", device="a"}: 100+0x15
    kube_pod_info{namespace="slurm", host_ip="10.0.0.1"}: 1+0x15
  quiet:
    node_filesystem_avail_bytes{instance="10.0.0.1:9100", fstype="xfs", mountpoint="/", device="a"}: 14+0x15
    node_filesystem_size_bytes{instance="10.0.0.1:9100", fstype="xfs", mountpoint="/", device="a"}: 100+0x15
    kube_pod_info{namespace="other", host_ip="10.0.0.1"}: 1+0x15
