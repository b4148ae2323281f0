# yaml-language-server: $schema=schema.json
# The same cluster, small and cheap.
extends: teams.yaml
name: teams-dev
protect: false
pools:
  gpu: {instanceType: g6e.xlarge, size: 1, shmSize: 4Gi}
accounting: {database: mariadb}
monitoring: null
