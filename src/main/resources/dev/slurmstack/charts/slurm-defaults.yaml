# The defaults of the pinned `slurm` chart that reach its custom resources.
imagePullPolicy: IfNotPresent
slurmKey: {create: true}
jwtKey: {create: true}
controller:
  slurmctld: &slurmctld {image: {repository: ghcr.io/slinkyproject/slurmctld, tag: &tag 26.05-ubuntu26.04}}
  reconfigure: *slurmctld
  logfile: &alpine {image: {repository: docker.io/library/alpine, tag: latest}}
  inplaceReconfigure: false
  persistence: {enabled: true, accessModes: [ReadWriteOnce], resources: {requests: {storage: 4Gi}}}
  podSpec: &linux {nodeSelector: {kubernetes.io/os: linux}}
restapi:
  replicas: 1
  slurmrestd: {image: {repository: ghcr.io/slinkyproject/slurmrestd, tag: *tag}}
  podSpec: *linux
accounting:
  slurmdbd: {image: {repository: ghcr.io/slinkyproject/slurmdbd, tag: *tag}}
  storageConfig:
    {host: mariadb, port: 3306, database: slurm_acct_db, username: slurm, passwordKeyRef: {name: mariadb-password, key: password}}
  podSpec: *linux
loginsetDefaults:
  enabled: true
  replicas: 1
  login: {image: {repository: ghcr.io/slinkyproject/login, tag: *tag}}
  initconf: *alpine
  podSpec: *linux
  service: {spec: {type: LoadBalancer}}
nodesetDefaults:
  enabled: true
  replicas: 1
  scalingMode: StatefulSet
  workloadDisruptionProtection: true
  pruneSlurmNodeRecords: Never
  updateStrategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 25%}}
  partition: {enabled: false}
  slurmd: {image: {repository: ghcr.io/slinkyproject/slurmd, tag: *tag}}
  logfile: *alpine
  podSpec: *linux
partitions:
  all: {nodesets: [ALL], configMap: {Default: "YES", MaxTime: UNLIMITED}}
