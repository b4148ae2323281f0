# Each query stands under its legend. A node is in one of the partitions @POOLS@, and may be in others too.
figures:
  - title: Running jobs
    queries:
      jobs: sum(slurm_partition_jobs_running{job="@JOB@"})
  - title: Waiting jobs
    queries:
      jobs: sum(slurm_partition_jobs_pending{job="@JOB@"})
  - title: Drained nodes
    about: Nodes that take no job and have none. `sinfo -R` says why.
    queries:
      nodes: sum(slurm_nodes_drained{job="@JOB@"})
  - title: Idle cost an hour
    about: Workers with no job, at on-demand prices. Only pools on EKS have a price.
    unit: currencyUSD
    queries:
      dollars: sum(slurm_partition_nodes_idle{job="@JOB@"} * on (namespace, partition) group_left slurmstack:node_price:dollars_per_hour)
graphs:
  - title: The queue
    queries:
      "{{partition}} running": sum by (partition) (slurm_partition_jobs_running{job="@JOB@"})
      "{{partition}} waiting": sum by (partition) (slurm_partition_jobs_pending{job="@JOB@"})
  - title: Waiting jobs by account
    queries:
      "{{account}}": sum by (account) (slurm_account_jobs_pending{job="@JOB@"})
  - title: GPUs held by account
    about: Slurm counts GPUs here, and no other kind of accelerator.
    queries:
      "{{account}}": sum by (account) (slurm_account_jobs_gpus_alloc{job="@JOB@"})
  - title: CPUs held by account
    queries:
      "{{account}}": sum by (account) (slurm_account_jobs_cpus_alloc{job="@JOB@"})
  - title: GPUs
    about: A worker that a pool could have and does not is left out.
    queries:
      held by jobs: sum(slurm_node_gpus_alloc{job="@JOB@"})
      present: sum(slurm_node_gpus{job="@JOB@"} and slurm_node_memory_free_bytes > 0)
  - title: Nodes out of service
    queries:
      "{{partition}} drained": sum by (partition) (slurm_partition_nodes_drained{job="@JOB@", partition=~"@POOLS@"})
      "{{partition}} draining": sum by (partition) (slurm_partition_nodes_draining{job="@JOB@", partition=~"@POOLS@"})
      "{{partition}} down": sum by (partition) (slurm_partition_nodes_down{job="@JOB@", partition=~"@POOLS@"})
  - title: Idle nodes
    queries:
      "{{partition}}": sum by (partition) (slurm_partition_nodes_idle{job="@JOB@", partition=~"@POOLS@"})
  - title: Idle cost an hour, by pool
    unit: currencyUSD
    queries:
      "{{partition}}": sum by (partition) (slurm_partition_nodes_idle{job="@JOB@"} * on (namespace, partition) group_left slurmstack:node_price:dollars_per_hour)
