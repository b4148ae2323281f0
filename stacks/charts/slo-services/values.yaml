# A placeholder that does nothing. Give each service its own image.
image: registry.k8s.io/pause:3.10.1
services:
  collector: {replicas: 1}
  evaluator: {replicas: 1}
  dashboard: {replicas: 1}
resources:
  requests: {cpu: 50m, memory: 64Mi}
# slurmstack sets these three from `placement`.
tolerations: []
nodeSelector: {}
affinity: {}
