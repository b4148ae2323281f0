groups:
  - name: slurm
    rules:
      - alert: SlurmControllerDown
        expr: absent(up{job="@JOB@"} == 1)
        for: 5m
        labels: {severity: critical, namespace: "@NAMESPACE@"}
        annotations:
          summary: slurmctld does not answer, so no job can be submitted or started. Run `slurmstack status`.
      - alert: SlurmNodeDrained
        expr: |-
          max by (namespace, partition) (
            slurm_partition_nodes_drained{job="@JOB@", partition=~"@POOLS@"} > 0
            or slurm_partition_nodes_down{job="@JOB@", partition=~"@POOLS@"} > 0
          )
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Nodes of {{ $labels.partition }} are drained or down, and still billed. `sinfo -R` says why.
      - alert: SlurmWorkerPending
        # A new node needs ten minutes or so to start and to pull its image.
        expr: max by (namespace, pod) (kube_pod_status_phase{namespace="@NAMESPACE@", pod=~"slurm-worker-.*", phase="Pending"}) == 1
        for: 20m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.pod }} has not started. Run `slurmstack status`."
      - alert: SlurmGpusIdle
        # Slurm counts a drained node as idle too.
        expr: |-
          max by (namespace, partition) (
            slurm_partition_nodes_idle{job="@JOB@", partition=~"@ACCELERATED@"} - slurm_partition_nodes_drained
          ) > 0
        for: 2h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.partition }} has had a node with no job for two hours. A `size` that is a range would end it."
      - alert: SlurmDiskFull
        expr: |-
          min by (namespace, persistentvolumeclaim) (
            kubelet_volume_stats_available_bytes{namespace="@NAMESPACE@"} / kubelet_volume_stats_capacity_bytes
          ) < 0.1
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: The claim {{ $labels.persistentvolumeclaim }} is more than 90% full. Delete files, or enlarge it.
      - alert: SlurmNodeDiskFull
        # The kubelet evicts pods at 10%, and an evicted worker's jobs end.
        expr: |-
          min by (host_ip, device) (
            label_replace(
              node_filesystem_avail_bytes{fstype=~"ext4|xfs", mountpoint!~"/boot.*"} / node_filesystem_size_bytes,
              "host_ip", "$1", "instance", "(.*):.*"
            )
          ) < 0.15
          and on (host_ip) kube_pod_info{namespace="@NAMESPACE@"}
        for: 10m
        labels: {severity: critical, namespace: "@NAMESPACE@"}
        annotations:
          summary: "{{ $labels.device }} on {{ $labels.host_ip }} is more than 85% full, and the kubelet evicts pods at 90%."
