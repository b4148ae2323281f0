# Every feature of an existing cluster at once.
name: everything
existing: {context: lab, namespace: hpc, storageClass: fast}
certManager: existing
pools:
  system: {role: system, size: 2, labels: {role: system}, taints: ["dedicated=system:NoSchedule"], allocatable: {cpu: 16, memory: 64Gi}}
  gpu:
    size: 2
    labels: {role: gpu}
    taints: ["nvidia.com/gpu:NoSchedule"]
    allocatable: {cpu: 96, memory: 1000Gi, nvidia.com/gpu: 8}
    accelerator: {vendor: nvidia}
    image: registry.example.com/slurmd@sha256:0000000000000000000000000000000000000000000000000000000000000000
    shmSize: 64Gi
    existingDataClaims: &claims
      - {name: home, mountPath: /home}
      - {name: data.sets, mountPath: /data, readOnly: true}
    initScript: &awkward |
      echo '{{ .Values.nothing }}' "$(id -u)" $$ '$(HOME)' "it's \"quoted\""
    tolerations: [{key: maintenance, operator: Exists}]
    resources: {limits: {cpu: 90}}
    initContainers: [{name: warm, image: "registry.example.com/warm:1"}]
    sidecars: [{name: exporter, image: "registry.example.com/exporter:1", resources: {requests: {cpu: 2, memory: 4Gi}}}]
    volumes: [{name: models, hostPath: {path: /models}}]
    volumeMounts: [{name: models, mountPath: /models}]
    values: {ordinalPadding: 0, podSpec: {priorityClassName: system-node-critical}}
controller:
  address: 192.0.2.10
  initScript: *awkward
  resources: {requests: {cpu: 2}, limits: {memory: 4Gi}}
login:
  replicas: 2
  allowedCidrs: [198.51.100.0/24]
  shmSize: 1Gi
  existingDataClaims: *claims
  initScript: *awkward
restApi: {tolerations: [{key: rest, operator: Exists}]}
operator: {tolerations: [{key: operator, operator: Exists}], resources: {limits: {memory: 200Mi}}}
webhook: {image: "registry.example.com/webhook:1.2.1", values: {replicas: 2}}
accounting: {database: mariadb, tolerations: [{key: accounting, operator: Exists}]}
groups: {research: 3000}
users:
  pretrain: {uid: 2001, groups: [research], account: research, sshKeys: ["ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB test"]}
  evals: {uid: 2002}
sssd: {conf: "[sssd]\nldap_default_authtok = a-bind-password\n"}
partitions:
  gpu: {maxTime: 2-00:00:00, settings: {PriorityTier: 5}}
  everywhere: {pools: [gpu, metal], default: true, maxNodes: 4, allowAccounts: [research]}
prolog: echo "{{ prolog }}"
epilog: "#!/bin/sh\necho epilog\n"
slurmConf: {MaxArraySize: 3000000, returntoservice: 1, RebootProgram: "/bin/echo a #b"}
metrics: true
pyxis: true
externalNodes:
  metal: {names: "cn[01-04]", cpus: 64, memory: 500Gi, accelerator: {vendor: ascend, count: 8}}
torchpass:
  enabled: true
  payloadImage: registry.example.com/torchpass/payload:1.0.0
  sidecarImage: registry.example.com/torchpass/sidecar:1.0.0
  spankPlugin: /opt/torchpass/lib/plugin.so
  profile: export PATH="/opt/torchpass/bin:$PATH"
values:
  slurm: {imagePullPolicy: Always}
