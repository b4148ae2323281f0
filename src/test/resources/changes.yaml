# Model-written and model-labelled. `from` and `to` are merged over the base, `to` after `from`; null removes a key.
# `gives` is every line of the diff, as "class: object".
bases:
  eks:
    name: t
    eks: {region: us-east-1, version: "1.35"}
    pools:
      system: {role: system, instanceType: m7i.xlarge, size: 2}
      gpu: {instanceType: p5.48xlarge, size: 4, shmSize: 8Gi}
    storage:
      home: {efs: {}, mountPath: /home}
      fast: {fsxLustre: {size: 4800Gi}, mountPath: /fast}
  existing:
    name: t
    existing: {context: lab}
    pools:
      cpu: {size: 4, labels: {pool: cpu}, allocatable: {cpu: 64, memory: 256Gi}}
    controller: {address: slurm.example.com}
    externalNodes: {metal: {names: "cn[1-4]", cpus: 8, memory: 8Gi}}

cases:
  nothing: {gives: []}
  the same in other words:
    to: {pools: {gpu: {diskSize: 204800Mi, zone: us-east-1a, capacity: onDemand}}}
    gives: []

  a pool grows: {to: {pools: {gpu: {size: 64}}}, gives: ["harmless: pools.gpu"]}
  a label: {to: {pools: {gpu: {labels: {team: a}}}}, gives: ["harmless: pools.gpu.labels"]}
  a pin is lifted:
    from: {pools: {gpu: {amiRelease: 1.35.0-20260801}}}
    to: {pools: {gpu: {amiRelease: null}}}
    gives: ["harmless: pools.gpu.amiRelease"]
  an empty pool gets another disk:
    from: {pools: {gpu: {size: 0}}}
    to: {pools: {gpu: {diskSize: 500Gi}}}
    gives: ["harmless: pools.gpu"]
  a second user:
    from: {users: {a: {uid: 2001}}}
    to: {users: {b: {uid: 2002}}}
    gives: ["harmless: users.b", "harmless: ConfigMap/slurm-users"]
  options for the gate's jobs: {to: {gate: {jobOptions: [--qos=normal]}}, gives: ["harmless: gate"]}
  an admin: {to: {eks: {admins: ["arn:aws:iam::111122223333:role/a"]}}, gives: ["harmless: eks.admins"]}
  protection: {to: {protect: true}, gives: ["harmless: protect"]}
  Lustre grows: {to: {storage: {fast: {fsxLustre: {size: 9600Gi}}}}, gives: ["harmless: storage.fast.fsxLustre.size"]}
  more login pods: {to: {login: {replicas: 3}}, gives: ["harmless: LoginSet/slurm-login-main"]}
  a load balancer: {to: {login: {allowedCidrs: [203.0.113.0/24]}}, gives: ["harmless: LoginSet/slurm-login-main"]}
  a first network load balancer:
    to: {login: {allowedCidrs: [10.0.0.0/8], loadBalancer: internal}}
    gives: ["restarts daemons: LoginSet/slurm-login-main", "harmless: LoginSet/slurm-login-main"]
  a load balancer of another kind:
    from: {login: {allowedCidrs: [203.0.113.0/24]}}
    to: {login: {loadBalancer: public}}
    has: ["refused by the cluster: login.loadBalancer"]
  a load balancer goes before its kind changes:
    from: {login: {allowedCidrs: [203.0.113.0/24]}}
    to: {login: {allowedCidrs: null, loadBalancer: public}}
    gives: ["harmless: LoginSet/slurm-login-main"]
  the creator is no admin:
    from: {eks: {admins: ["arn:aws:iam::111122223333:role/a"]}}
    to: {eks: {creatorIsAdmin: false}}
    gives: ["harmless: eks.creatorIsAdmin"]
  the endpoint turns private: {to: {eks: {privateEndpoint: true}}, gives: ["harmless: eks.privateEndpoint"]}
  the endpoint turns public:
    from: {eks: {privateEndpoint: true}}
    to: {eks: {privateEndpoint: false}}
    gives: ["harmless: eks.privateEndpoint"]
  a private endpoint is narrowed:
    from: {eks: {privateEndpoint: true}}
    to: {eks: {allowedCidrs: [192.168.0.0/24]}}
    gives: ["harmless: eks.allowedCidrs"]
  an add-on is pinned:
    to: {eks: {addonVersions: {coredns: v1.13.2-eksbuild.1}}}
    gives: ["restarts daemons: eks.addonVersions.coredns"]
  RDS is verified:
    from: {accounting: {database: rds}}
    to: {accounting: {caBundle: {file: ../src/test/resources/database-ca.pem}}}
    gives: ["restarts daemons: Accounting/slurm", "harmless: ConfigMap/slurm-database-ca"]
  a release: {to: {releases: {slo: {chart: ./charts/slo-services}}}, gives: ["harmless: Release/slo"]}

  a pool is added:
    to: {pools: {cpu: {instanceType: c7i.2xlarge, size: 2}}}
    gives: ["restarts daemons: slurm.conf", "harmless: pools.cpu"]
  a worker's image: {to: {pools: {gpu: {image: "example.com/slurmd:26.05.2"}}}, gives: ["restarts daemons: NodeSet/slurm-worker-gpu"]}
  an init script is edited:
    from: {pools: {gpu: {initScript: echo a}}}
    to: {pools: {gpu: {initScript: echo b}}}
    gives: ["restarts daemons: NodeSet/slurm-worker-gpu", "harmless: ConfigMap/slurm-init-worker-gpu"]
  a setting: {to: {slurmConf: {MaxArraySize: 5000}}, gives: ["restarts daemons: slurm.conf"]}
  a partition's limit: {to: {partitions: {gpu: {maxTime: "60"}}}, gives: ["restarts daemons: slurm.conf"]}
  the directory's settings:
    from: {sssd: {conf: "[sssd]\na"}}
    to: {sssd: {conf: "[sssd]\nb"}}
    gives: ["restarts daemons: Secret/slurm-sssd"]
  the system pool shrinks: {from: {pools: {system: {size: 3}}}, to: {pools: {system: {size: 2}}}, gives: ["restarts daemons: pools.system"]}
  an existing pool shrinks: {base: existing, to: {pools: {cpu: {size: 2}}}, gives: ["restarts daemons: pools.cpu"]}
  a value that the profile does not know:
    to: {values: {nvidia-device-plugin: {migStrategy: mixed}}, operator: {values: {logLevel: debug}}}
    gives: ["restarts daemons: Release/nvidia-device-plugin", "restarts daemons: Release/slurm-operator"]
  a chart that cannot be had:
    from: {releases: {x: {chart: "oci://example.com/x", version: 1.0.0}}}
    to: {releases: {x: {version: 2.0.0}}}
    gives: ["restarts daemons: Release/x"]
  a chart that cannot be had moves to another namespace:
    from: {releases: {x: {chart: "oci://example.com/x", version: 1.0.0}}}
    to: {releases: {x: {namespace: tools}}}
    gives: ["loses data: Release/x"]

  a pool shrinks: {to: {pools: {gpu: {size: 3}}}, gives: ["restarts daemons: pools.gpu"]}
  a range is edited:
    from: {pools: {gpu: {size: {max: 4}}}}
    to: {pools: {gpu: {size: {min: 1, idle: 5m}}}}
    gives: ["harmless: pools.gpu", "harmless: pools.gpu.size.idle"]
  the workers of a range change:
    from: {pools: {gpu: {size: {max: 4}}}}
    to: {pools: {gpu: {shmSize: 9Gi}}}
    gives: ["restarts daemons: NodeSet/slurm-worker-gpu"]
  a pool stays on its version:
    to: {eks: {version: "1.36"}, pools: {gpu: {version: "1.35"}, system: {version: "1.35"}}}
    gives: ["harmless: eks.version"]
  a deadline: {to: {changes: {deadline: 4h}}, gives: ["ends running jobs: changes.deadline"]}
  new keys: {to: {keyGeneration: 2}, gives: ["restarts daemons: keyGeneration", "harmless: Role/slurm-keeper"]}
  an older Slurm:
    from: {controller: {image: "example.com/slurmctld:26.11.0"}}
    to: {controller: null}
    gives: ["refused by the cluster: Slurm", "restarts daemons: Controller/slurm"]
  new nodes in a protected reservation:
    from: {protect: true, pools: {gpu: {zone: us-east-1a, capacity: {reservation: cr-00000000}}}}
    to: {pools: {gpu: {amiRelease: 1.35.0-20260801}}}
    gives: ["refused by the cluster: pools.gpu"]
  a pool is renamed:
    to: {pools: {gpu: null, h100: {instanceType: p5.48xlarge, size: 4}}}
    gives: ["ends running jobs: pools.gpu", "restarts daemons: gres.conf", "restarts daemons: slurm.conf", "harmless: pools.h100"]
  a taint that evicts:
    to: {pools: {gpu: {taints: ["a=b:NoExecute"]}}}
    gives: ["ends running jobs: pools.gpu.taints", "restarts daemons: NodeSet/slurm-worker-gpu", "restarts daemons: DaemonSet/nvidia-device-plugin"]
  a partition is removed:
    from: {partitions: {long: {pools: [gpu]}}}
    to: {partitions: null}
    gives: ["ends running jobs: partitions.long", "restarts daemons: slurm.conf"]
  a pool's own partition is removed:
    to: {pools: {gpu: {values: {partition: {enabled: false}}}}}
    gives: ["ends running jobs: partitions.gpu", "restarts daemons: slurm.conf"]
  hosts are removed:
    base: existing
    to: {externalNodes: {metal: {names: "cn[1-2]"}}}
    gives: ["ends running jobs: externalNodes", "restarts daemons: slurm.conf"]
  another selection plugin:
    to: {slurmConf: {SelectType: select/linear}}
    gives: ["ends running jobs: slurmConf.SelectType", "restarts daemons: slurm.conf"]

  another instance type: {to: {pools: {gpu: {instanceType: p5e.48xlarge}}}, gives: ["replaces nodes: pools.gpu"]}
  another AMI type:
    to: {pools: {system: {instanceType: m7g.xlarge}}}
    gives: ["replaces nodes: pools.system"]
  another capacity type: {to: {pools: {gpu: {capacity: spot}}}, gives: ["replaces nodes: pools.gpu", "harmless: NodeSet/slurm-worker-gpu"]}
  another zone: {to: {pools: {gpu: {zone: us-east-1b}}}, gives: ["replaces nodes: pools.gpu"]}
  an EFA pool moves:
    from: {pools: {gpu: {efa: true}}}
    to: {pools: {gpu: {zone: us-east-1b}}}
    gives: ["replaces nodes: pools.gpu"]
  a subnet of its own: {to: {pools: {gpu: {subnet: 100.64.0.0/20}}}, gives: ["replaces nodes: pools.gpu"]}
  another range for that subnet:
    from: {pools: {gpu: {subnet: 100.64.0.0/20}}}
    to: {pools: {gpu: {subnet: 100.65.0.0/20}}}
    gives: ["replaces nodes: pools.gpu"]
  another disk: {to: {pools: {gpu: {diskSize: 500Gi}}}, gives: ["replaces nodes: pools.gpu"]}
  an AMI release: {to: {pools: {gpu: {amiRelease: 1.35.0-20260801}}}, gives: ["replaces nodes: pools.gpu"]}
  another block:
    from: {pools: {gpu: {zone: us-east-1a, capacity: {block: cr-00000000}}}}
    to: {pools: {gpu: {capacity: {block: cr-11111111}}}}
    gives: ["replaces nodes: pools.gpu"]
  a reservation's placement group:
    from: {pools: {gpu: {zone: us-east-1a, capacity: {reservation: cr-00000000}}}}
    to: {pools: {gpu: {capacity: {placementGroup: theirs}}}}
    gives: ["replaces nodes: pools.gpu"]
  local scratch:
    to: {pools: {gpu: {localScratch: /local}}}
    gives: ["replaces nodes: pools.gpu", "restarts daemons: NodeSet/slurm-worker-gpu"]
  EFA:
    to: {pools: {gpu: {efa: true}}}
    gives: ["replaces nodes: pools.gpu", "restarts daemons: NodeSet/slurm-worker-gpu", "restarts daemons: slurm.conf", "harmless: Release/aws-efa-k8s-device-plugin"]
  an upgrade:
    to: {eks: {version: "1.36"}}
    gives: ["replaces nodes: pools.gpu", "replaces nodes: pools.system", "harmless: eks.version"]
  a tag:
    to: {eks: {tags: {team: a}}}
    gives: ["replaces nodes: pools.gpu", "replaces nodes: pools.system", "harmless: eks.tags"]

  a file system is removed:
    to: {storage: {home: null}}
    has: ["loses data: storage.home"]
  Lustre shrinks: {to: {storage: {fast: {fsxLustre: {size: 2400Gi}}}}, gives: ["refused by the cluster: PersistentVolume/slurm-fast", "loses data: storage.fast.fsxLustre.size"]}
  Lustre moves: {to: {storage: {fast: {fsxLustre: {zone: us-east-1b}}}}, gives: ["refused by the cluster: PersistentVolume/slurm-fast", "loses data: storage.fast.fsxLustre.zone"]}
  another kind of file system:
    to: {storage: {home: {efs: null, fsxLustre: {size: 1200Gi}}}}
    has: ["refused by the cluster: PersistentVolume/slurm-home", "loses data: storage.home"]
  a file system moves under a new name:
    to: {storage: {fast: null, faster: {fsxLustre: {size: 2400Gi, zone: us-east-1b}, mountPath: /fast}}}
    gives: ["loses data: storage.fast", "harmless: storage.faster", "restarts daemons: NodeSet/slurm-worker-gpu", "restarts daemons: LoginSet/slurm-login-main"]
  accounting is removed:
    from: {accounting: {database: mariadb}}
    to: {accounting: null}
    has: ["loses data: accounting", "loses data: PersistentVolumeClaim/slurm-mariadb"]
  the database is renamed:
    from: {accounting: {database: rds}}
    to: {accounting: {databaseName: other}}
    gives: ["loses data: accounting.databaseName", "restarts daemons: Accounting/slurm"]
  a user's id: {from: {users: {a: {uid: 2001}}}, to: {users: {a: {uid: 2002}}}, has: ["loses data: users.a"]}
  a group's id: {from: {groups: {g: 3000}}, to: {groups: {g: 3001}}, gives: ["loses data: groups.g"]}
  an id is given to another: {from: {users: {a: {uid: 2001}}}, to: {users: {a: null, b: {uid: 2001}}}, has: ["loses data: users.b"]}
  cert-manager's kinds are removed:
    to: {values: {cert-manager: {crds: {enabled: false}}}}
    has: ["loses data: CustomResourceDefinition/certificates.cert-manager.io"]
  another name: {to: {name: u}, gives: ["loses data: name", "replaces nodes: name", "ends running jobs: name"]}
  another region:
    to: {eks: {region: us-west-2}}
    gives: ["loses data: eks.region", "replaces nodes: eks.region", "ends running jobs: eks.region"]
  another namespace:
    base: existing
    to: {existing: {namespace: hpc}}
    gives: ["loses data: existing.namespace", "ends running jobs: existing.namespace"]
  another class for the state:
    base: existing
    to: {existing: {storageClass: fast}}
    gives: ["loses data: PersistentVolumeClaim/slurm-controller-state"]

  Slurm's cluster name: {to: {values: {slurm: {clusterName: other}}}, has: ["refused by the cluster: Controller/slurm"]}
  Slurm's key:
    to: {values: {slurm: {slurmKey: {secretRef: {name: other}}}}}
    has: ["refused by the cluster: Controller/slurm"]
  the JWT key:
    from: {accounting: {database: mariadb}}
    to: {values: {slurm: {jwtKey: {secretRef: {name: other}}}}}
    has: ["refused by the cluster: Controller/slurm", "refused by the cluster: Accounting/slurm"]
  persistence:
    to: {controller: {values: {persistence: {enabled: false}}}}
    has: ["refused by the cluster: Controller/slurm"]
  another name on an existing cluster:
    base: existing
    from: {existing: {namespace: hpc}}
    to: {name: u}
    gives: ["refused by the cluster: name"]
  a downgrade: {to: {eks: {version: "1.34"}}, has: ["refused by the cluster: eks.version"]}
  a version is skipped: {to: {eks: {version: "1.37"}}, has: ["refused by the cluster: eks.version"]}
  another range: {to: {eks: {cidr: 10.1.0.0/16}}, has: ["refused by the cluster: eks.cidr"]}
  a third zone: {to: {eks: {zones: [us-east-1a, us-east-1b, us-east-1c]}}, has: ["refused by the cluster: eks.zones"]}
  RDS shrinks:
    from: {accounting: {database: rds, size: 40Gi}}
    to: {accounting: {size: 20Gi}}
    gives: ["refused by the cluster: accounting.size"]
  RDS grows too little: {from: {accounting: {database: rds}}, to: {accounting: {size: 21Gi}}, gives: ["refused by the cluster: accounting.size"]}
  the services leave a zone:
    to: {pools: {system: {zone: us-east-1b}}}
    gives: ["refused by the cluster: PersistentVolumeClaim/slurm-controller-state", "replaces nodes: pools.system"]
  the system pool shrinks below its zones:
    to: {pools: {system: {size: 1}}}
    gives: ["refused by the cluster: PersistentVolumeClaim/slurm-controller-state", "restarts daemons: pools.system"]
  a pool's subnet grows over itself:
    from: {pools: {gpu: {subnet: 100.64.0.0/20}}}
    to: {pools: {gpu: {subnet: 100.64.0.0/19}}}
    gives: ["refused by the cluster: pools.gpu.subnet", "replaces nodes: pools.gpu"]
  a reserved pool is renamed:
    from: {pools: {gpu: {zone: us-east-1a, capacity: {block: cr-00000000}}}}
    to: {pools: {gpu: null, h100: {instanceType: p5.48xlarge, size: 4, zone: us-east-1a, capacity: {block: cr-00000000}}}}
    has: ["refused by the cluster: pools.h100.capacity"]
  a claim shrinks:
    from: {accounting: {size: 40Gi}}
    to: {accounting: {size: 20Gi}}
    gives: ["refused by the cluster: PersistentVolumeClaim/slurm-mariadb"]

  a cap is lowered:
    from: &teams
      accounting: {}
      qos: {low: {}}
      accounts: {a: {maxGpus: 16, qos: [normal, low]}}
      users: {u: {uid: 2001, account: a}}
    to: {accounts: {a: {maxGpus: 8}}}
    gives: ["harmless: accounts.a.maxGpus"]
  jobs that run become preemptible:
    from: *teams
    to: {qos: {normal: {preempts: [low]}}}
    has: ["ends running jobs: qos.normal.preempts"]
  a QOS goes:
    from: *teams
    to: {qos: {low: null}, accounts: {a: {qos: null}}}
    gives: ["harmless: qos.low", "harmless: accounts.a.qos"]
  a role gains a bucket:
    from: {pools: {gpu: {access: {s3: {read: [data/a]}}}}}
    to: {pools: {gpu: {access: {s3: {read: [data]}}}}}
    gives: ["harmless: pools.gpu.access"]
  a role may no longer write:
    from: {pools: {gpu: {access: {s3: {write: [data]}}}}}
    to: {pools: {gpu: {access: {s3: {write: null, read: [data]}}}}}
    gives: ["ends running jobs: pools.gpu.access"]
  a mount gets another bucket:
    from: {storage: {data: {s3: {bucket: one}, mountPath: /data}}}
    to: {storage: {data: {s3: {bucket: two}}}}
    has: ["refused by the cluster: storage.data"]
  backups begin:
    to: {storage: {fast: {backup: {}}}}
    gives: ["harmless: storage.fast.backup.keepDays"]
  a link to a bucket ends:
    from: {storage: {fast: {fsxLustre: {s3: {bucket: data}}}}}
    to: {storage: {fast: {fsxLustre: {s3: null}}}}
    gives: ["loses data: storage.fast.fsxLustre.s3"]
  monitoring ends:
    from: {monitoring: true}
    to: {monitoring: null}
    has: ["loses data: monitoring"]
  a file system that has files is linked:
    to: {storage: {fast: {fsxLustre: {s3: {bucket: data}}}}}
    gives: ["loses data: storage.fast.fsxLustre.s3"]
