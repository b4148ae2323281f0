# yaml-language-server: $schema=schema.json
# Two teams share 64 GPUs. The buckets are placeholders.
name: teams
protect: true
eks: {region: us-east-1, version: "1.35"}
pools:
  system: {role: system, instanceType: m7i.2xlarge, size: 2}
  gpu:
    instanceType: g6e.12xlarge
    size: 16
    shmSize: 32Gi
    access:
      s3: {read: [example-datasets], write: [example-checkpoints]}
storage:
  home: {efs: {}, mountPath: /home, backup: {keepDays: 35}}
  datasets: {s3: {bucket: example-datasets, readOnly: true}, mountPath: /datasets}
accounting: {database: rds}
qos:
  normal: {priority: 100, maxTime: "2-00:00:00", preempts: [scavenger]}
  scavenger: {priority: 0, whenPreempted: requeue}
accounts:
  vision: {share: 60, maxGpus: 48, qos: [normal, scavenger]}
  speech: {share: 40, maxGpus: 32}
users:
  segment: {uid: 2001, account: vision}
  transcribe: {uid: 2002, account: speech}
monitoring: true
