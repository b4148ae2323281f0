# yaml-language-server: $schema=schema.json
# A cluster on a laptop, on the nodes of kind/cluster.yaml. docs/laptop.md has the steps.
name: kind
existing: {context: kind-slurmstack, namespace: hpc}
pools:
  # Every node of kind reports the whole machine, so these are only the least that it must have.
  system: {role: system, size: 1, labels: {role: system}, allocatable: {cpu: 2, memory: 6Gi}}
  cpu:
    size: 2
    labels: {role: cpu}
    allocatable: {cpu: 2, memory: 6Gi}
    resources: {requests: {cpu: 100m, memory: 1Gi}}
    shmSize: 256Mi
    existingDataClaims: &home [{name: home, mountPath: /home}]
controller:
  resources: {requests: {cpu: 100m, memory: 256Mi}}
login:
  resources: {requests: {cpu: 100m, memory: 256Mi}}
  existingDataClaims: *home
accounting: {}
users:
  pretrain: {uid: 2001, account: research}
