# Model-written cases. Every case has the same four nodes.
pools:
  - {name: cpu, size: 2, labels: {pool: cpu}, allocatable: {cpu: 4, memory: 8Gi, pods: 3}, zones: [a, b]}
  - name: gpu
    size: 2
    labels: {pool: gpu}
    taints: [{key: nvidia.com/gpu, effect: NoSchedule}]
    allocatable: {cpu: 16, memory: 64Gi, pods: 110, nvidia.com/gpu: 2, vpc.amazonaws.com/efa: 1}
    zones: [a, b]
parts:
  - &gpu {tolerations: [{key: nvidia.com/gpu, operator: Exists}], nodeSelector: {pool: gpu}}
  - &cpu1 {resources: {requests: {cpu: 1}}}
  - &cpu2 {resources: {requests: {cpu: 2}}}
  - &cpu3 {resources: {requests: {cpu: 3}}}
  - &oneGpu {resources: {limits: {nvidia.com/gpu: 1}}}
  - &twoGpus {limits: {nvidia.com/gpu: 2}}
  - &shm {volumeMounts: [{name: shm, mountPath: /dev/shm}]}
  - &shmVolume [{name: shm, emptyDir: {medium: Memory, sizeLimit: 2Gi}}]
  - &claim [{name: data, persistentVolumeClaim: {claimName: data}}]
  - &rwo {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], storageClassName: fast}}
  - &gpuWorker {<<: *gpu, replicas: 2, volumes: *shmVolume, c: {<<: *shm, name: slurmd, resources: *twoGpus}}
  - &cpuWorker {replicas: 2, c: {<<: *cpu3, name: slurmd}}
  - &dynamic {replicas: 2, c: {<<: *cpu3, name: slurmd, args: [-Z]}}
  - &tree "TopologyPlugin=topology/tree\nNodeName=n[1-4]"
  - &blocks "TopologyPlugin=topology/block\nNodeName=n[1-4]"
  - &nodeSet {apiVersion: slinky.slurm.net/v1beta1, kind: NodeSet, metadata: {name: w, uid: u}}
cases:
  the toleration and the label must be on one node:
    pods: {Deployment/a: {nodeSelector: {pool: gpu}}}
    expect: [mandatory pod-placement Deployment/a]
  a cordon keeps out all but daemons:
    everyNode: {spec: {unschedulable: true}}
    pods: {Deployment/a: {}, DaemonSet/d: {}}
    expect: [mandatory pod-placement Deployment/a]
  no replica causes no pod:
    pods: {Deployment/a: {replicas: 0, nodeSelector: {pool: none}}}
  a device request is no toleration off EKS:
    pods: {Deployment/a: {c: *oneGpu}}
    expect: [mandatory pod-resources Deployment/a]
  a device request is a toleration on EKS:
    everyNode: {metadata: {labels: {eks.amazonaws.com/nodegroup: g}}}
    pods: {Deployment/a: {c: *oneGpu}}
  a volume holds its pod to its zone:
    objects:
      - {<<: *rwo, spec: {volumeName: disk}}
      - apiVersion: v1
        kind: PersistentVolume
        metadata: {name: disk}
        spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [c]}]}]}}}
    pods: {Deployment/a: {volumes: *claim}}
    expect: [mandatory pod-placement Deployment/a]
  daemons take their share first:
    pods: {DaemonSet/d: {c: *cpu2}, Deployment/a: {c: *cpu3}}
    expect: [mandatory pod-resources Deployment/a]
    says: 2 cpu free beside DaemonSet/d
  a daemon must fit on each of its nodes:
    pods: {DaemonSet/d: {tolerations: [{operator: Exists}], c: {resources: {requests: {cpu: 5}}}}}
    expect: [mandatory pod-resources DaemonSet/d]
  a LimitRange gives requests:
    objects: [{apiVersion: v1, kind: LimitRange, metadata: {name: l}, spec: {limits: [{type: Container, default: {cpu: 5}}]}}]
    pods: {Deployment/a: {}}
    expect: [mandatory pod-resources Deployment/a]
  a near miss of a resource is suggested:
    pods: {Deployment/a: {<<: *gpu, c: {resources: {limits: {nvidia.com/gpus: 1}}}}}
    expect: [mandatory resource-name Deployment/a]
    says: nearest that one does is nvidia.com/gpu
  the pod count bounds replicas:
    pods: {Deployment/a: {replicas: 7}}
    expect: [mandatory pod-packing Deployment/a]
  two workloads that fit alone do not fit together:
    pods: {Deployment/a: {replicas: 2, c: *cpu3}, Deployment/b: {c: *cpu2}}
    expect: [mandatory pod-packing Deployment/b]
    says: beside those of Deployment/a
  small pods that spread out leave no room for a large one:
    pods: {Deployment/small: {replicas: 2, c: *cpu2}, Deployment/large: {c: *cpu3}}
    expect: [advisory pod-order Deployment/large]
  a pod of higher priority makes its own room:
    pods: {Deployment/small: {replicas: 2, c: *cpu2}, Deployment/large: {c: *cpu3, priorityClassName: system-cluster-critical}}
  room on every node needs no order:
    pods: {Deployment/small: {c: *cpu1}, Deployment/large: {replicas: 2, c: *cpu3}}
  a Job's pods may take turns:
    pods: {Job/j: {replicas: 3, c: *cpu3}}
    expect: [advisory pod-order Job/j]
  a host port allows one pod on a node:
    pods: {Deployment/a: {replicas: 3, hostNetwork: true, c: {ports: [{containerPort: 80}]}}}
    expect: [mandatory pod-packing Deployment/a]
  a daemon holds the host port:
    pods: {DaemonSet/d: {c: &port {ports: [{containerPort: 1, hostPort: 80}]}}, Deployment/a: {c: *port}}
    expect: [mandatory pod-affinity Deployment/a]
  affinity to a pod that is nowhere:
    pods: {Deployment/a: {affinity: &nearB {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: b}}}]}}}}
    expect: [mandatory pod-affinity Deployment/a]
  affinity to a pod on nodes that it cannot use:
    pods: {Deployment/a: {affinity: *nearB}, Deployment/b: *gpu}
    expect: [mandatory pod-packing Deployment/a]
  a tainted node counts as an empty domain of a spread:
    pods: {Deployment/a: {replicas: 3, topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: a}}}]}}
    expect: [mandatory pod-packing Deployment/a]
  a device claim cannot be judged:
    pods: {Deployment/a: {resourceClaims: [{name: x}]}}
    expect: [not checked Deployment/a]
  a request above its limit:
    pods: {Deployment/a: {c: {resources: {requests: {cpu: 2}, limits: {cpu: 1}}}}}
    expect: [mandatory input-valid Deployment/a]
  a mount with no volume:
    pods: {Deployment/a: {c: *shm}}
    expect: [mandatory input-valid Deployment/a]
  two sets of workers may share a node:
    pods: {Deployment/a: {c: {name: slurmd}}, Deployment/b: {c: {command: [bash, -c, exec slurmd -D]}}}
    expect: [advisory one-slurmd-per-node Deployment/a, advisory one-slurmd-per-node Deployment/b]
  a daemon that selects nothing:
    pods: {DaemonSet/d: {nodeSelector: {pool: none}}, DaemonSet/windows: {nodeSelector: {kubernetes.io/os: windows}}}
    expect: [mandatory daemonset-reach DaemonSet/d]
  a daemon's toleration has the wrong effect:
    pods: {DaemonSet/d: {tolerations: [{key: nvidia.com/gpu, operator: Exists, effect: NoExecute}]}}
    expect: [mandatory daemonset-reach DaemonSet/d]
  a device plugin runs everywhere but on its devices:
    pods: {DaemonSet/aws-efa-k8s-device-plugin: {}, DaemonSet/nvidia-device-plugin: *gpu}
    expect: [mandatory device-plugin-coverage DaemonSet/aws-efa-k8s-device-plugin]
  a driver misses the nodes of a claim template:
    objects: [{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}, provisioner: x.csi.example.com}]
    pods:
      DaemonSet/csi: {volumes: [{name: p, hostPath: {path: /var/lib/kubelet/plugins/x.csi.example.com/}}]}
      StatefulSet/s: {<<: *gpu, claims: [*rwo]}
    expect: [mandatory csi-coverage DaemonSet/csi]
  a ConfigMap without slurm.conf hides the image's:
    files: {other.conf: x}
    pods: {Deployment/a: {volumes: [{name: v, configMap: {name: slurm}}], c: {name: slurmctld, volumeMounts: [{name: v, mountPath: /etc/slurm/}]}}}
    expect: [mandatory slurm-mounts Deployment/a]
  a configless daemon needs nothing in /etc/slurm:
    pods: {Deployment/a: {volumes: [{name: v, emptyDir: {}}], c: {name: slurmd, args: [--conf-server, ctl], volumeMounts: [{name: v, mountPath: /etc/slurm}]}}}
  a mount displaces the operator's:
    objects:
      - <<: *nodeSet
        spec: {slurmd: {volumeMounts: [{name: mine, mountPath: /var/log/slurm}]}, template: {spec: {volumes: [{name: mine, emptyDir: {}}]}}}
    expect: [mandatory slurm-mounts NodeSet/w]
  a volume takes the name of the operator's:
    objects: [{<<: *nodeSet, spec: {template: {spec: {volumes: [{name: slurm-etc, emptyDir: {}}]}}}}]
    expect: [mandatory slurm-mounts NodeSet/w]
  one claim for pods on two pools:
    objects: [*rwo]
    pods: {Deployment/a: {volumes: *claim}, Deployment/b: {<<: *gpu, volumes: *claim}}
    expect: [mandatory claim-access PersistentVolumeClaim/data]
  one claim for pods that may part:
    objects: [*rwo]
    pods: {Deployment/a: {replicas: 2, volumes: *claim}}
    expect: [advisory claim-access PersistentVolumeClaim/data]
  no class and no default:
    objects: [{<<: *rwo, spec: {}}, {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}}]
    expect: [mandatory claim-class PersistentVolumeClaim/data]
  no class where the classes are unseen:
    objects: [{<<: *rwo, spec: {}}]
    expect: [advisory claim-class PersistentVolumeClaim/data]
  shared memory at the limit:
    pods: {Deployment/a: {volumes: *shmVolume, c: {<<: *shm, resources: {limits: {memory: 2Gi}}}}}
    expect: [mandatory shm-size Deployment/a]
  shared memory on disk:
    pods: {Deployment/a: {<<: *gpu, volumes: [{name: shm, emptyDir: {}}], c: {<<: *shm, resources: *twoGpus}}}
    expect: [advisory shm-missing Deployment/a]
  a missing Secret, a missing key and an optional reference:
    files: {a: b}
    pods:
      Deployment/a: {c: {envFrom: [{secretRef: {name: none}}]}}
      Deployment/b: {c: {env: [{name: A, valueFrom: {configMapKeyRef: {name: slurm, key: z}}}]}}
      Deployment/c: {volumes: [{name: v, secret: {secretName: none, optional: true}}]}
    expect: [mandatory references Deployment/a, mandatory references Deployment/b]
  a Certificate provides its Secret:
    objects: [{apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: c}, spec: {secretName: tls}}]
    pods: {Deployment/a: {volumes: [{name: v, secret: {secretName: tls}}]}}
    expect: [not checked Certificate/c]
  a namespace that was read back from a cluster is seen only in part:
    objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: c, uid: u}}]
    pods: {Deployment/a: {volumes: *claim}}
    expect: [not checked Deployment/a]
  Services that lead nowhere:
    objects:
      - {apiVersion: v1, kind: Service, metadata: {name: none}, spec: {selector: {app: b}, ports: [{port: 80}]}}
      - {apiVersion: v1, kind: Service, metadata: {name: named}, spec: {selector: {app: a}, ports: [{port: 80, targetPort: web}]}}
      - {apiVersion: v1, kind: Service, metadata: {name: number}, spec: {selector: {app: a}, ports: [{port: 26001}]}}
    pods: {Deployment/a: {c: *port}}
    expect: [mandatory service-targets Service/none, mandatory service-targets Service/named, mandatory service-targets Service/number]
  a headless Service's port matters once it names a target:
    objects:
      - {apiVersion: v1, kind: Service, metadata: {name: names}, spec: {clusterIP: None, selector: {app: a}, ports: [{port: 1234}]}}
      - {apiVersion: v1, kind: Service, metadata: {name: aimed}, spec: {clusterIP: None, selector: {app: a}, ports: [{port: 80, targetPort: 1234}]}}
    pods: {Deployment/a: {c: *port}}
    expect: [advisory service-targets Service/names, mandatory service-targets Service/aimed]
  a sidecar takes the daemon's port:
    pods: {Deployment/a: {c: &p6817 {ports: [{containerPort: 6817}]}, containers: [{<<: *p6817, name: side, image: "i:1"}]}}
    expect: [mandatory port-clashes Deployment/a]
  a misspelt setting:
    files: {slurm.conf: SchedulerParamters=defer}
    expect: [mandatory slurm-values ConfigMap/slurm]
    says: Did you mean SchedulerParameters?
  a unit that Slurm does not read:
    files: {slurm.conf: NodeName=n1 RealMemory=90Gi}
    expect: [mandatory slurm-values ConfigMap/slurm]
  a setting of an older Slurm:
    files: {slurm.conf: CacheGroups=0}
    expect: [advisory slurm-values ConfigMap/slurm]
  a number that is filled in at the start:
    files: {slurm.conf: "NodeName=n1 RealMemory=${MEMORY}"}
  TRES with no slurmdbd:
    files: {slurm.conf: AccountingStorageTRES=gres/gpu}
    expect: [mandatory slurm-accounting ConfigMap/slurm]
  a partition twice:
    files: {slurm.conf: "PartitionName=p\nPartitionName=p"}
    expect: [mandatory slurm-partitions ConfigMap/slurm]
  a misspelt topology plugin:
    files: {slurm.conf: TopologyPlugin=topology/trees}
    expect: [mandatory topology-valid ConfigMap/slurm]
  a count beside other files:
    files: {gres.conf: "Name=gpu Count=4 File=/dev/nvidia[0-7]\nName=shard Count=16 File=/dev/nvidia0"}
    expect: [mandatory slurm-gres ConfigMap/slurm]
  defaults give a node its GRES:
    files: {slurm.conf: "GresTypes=gpu\nNodeName=DEFAULT Gres=gpu:2\nNodeName=w-[0-1]", gres.conf: AutoDetect=nvidia}
    pods: {StatefulSet/w: *gpuWorker}
  more workers than slurm.conf has:
    files: {slurm.conf: NodeName=w-0}
    pods: {StatefulSet/w: *cpuWorker}
    expect: [mandatory slurm-nodes StatefulSet/w]
  more memory than the node has:
    files: {slurm.conf: "NodeName=w-[0-1] RealMemory=64000"}
    pods: {StatefulSet/w: *cpuWorker}
    expect: [advisory slurm-nodes StatefulSet/w]
  no room for every dynamic worker:
    files: {slurm.conf: MaxNodeCount=1}
    pods: {StatefulSet/w: *dynamic}
    expect: [mandatory slurm-nodes ConfigMap/slurm]
  memory in thousandths:
    pods: {Deployment/a: {c: {resources: {limits: {memory: 512m}}}}}
    expect: [mandatory input-valid Deployment/a]
  another type of GPU:
    files: {slurm.conf: "GresTypes=gpu\nNodeName=w-[0-1] Gres=gpu:h100:2", gres.conf: "Name=gpu Type=a100 File=/dev/nvidia[0-1]"}
    pods: {StatefulSet/w: *gpuWorker}
    expect: [mandatory slurm-gres ConfigMap/slurm]
  a leaf of one worker joins no zones:
    files: {slurm.conf: "TopologyPlugin=topology/tree\nNodeName=w-[0-1]", topology.conf: "SwitchName=a Nodes=w-0\nSwitchName=b Nodes=w-1"}
    pods: {StatefulSet/w: *cpuWorker}
  fields that have no effect:
    pods: {Deployment/a: {toleration: [{key: a}]}, Deployment/b: {c: {nodeSelector: {pool: cpu}}}, Deployment/c: {somethingNew: 1}}
    expect: [mandatory ignored-values Deployment/a, mandatory ignored-values Deployment/b]
  what admission needs:
    objects: [{apiVersion: v1, kind: Namespace, metadata: {name: default}}]
    pods: {Deployment/a: {serviceAccountName: none}, Deployment/b: {runtimeClassName: nvidia}, Deployment/c: {schedulerName: volcano}}
    expect: [mandatory pod-admission Deployment/a, not checked Deployment/b, not checked Deployment/c]
  a subPath that is no key:
    files: {a.sh: b}
    pods: {Deployment/a: {volumes: [{name: v, configMap: {name: slurm}}], c: {volumeMounts: [{name: v, mountPath: /a.sh, subPath: b.sh}]}}}
    expect: [mandatory references Deployment/a]
  a NodeSet of another controller:
    objects:
      - {apiVersion: slinky.slurm.net/v1beta1, kind: Controller, metadata: {name: slurm}, spec: {external: true}}
      - {<<: *nodeSet, spec: {controllerRef: {name: slurmm}}}
    expect: [mandatory references NodeSet/w]
  two mounts that the operator makes one:
    objects:
      - <<: *nodeSet
        spec: {slurmd: {volumeMounts: [{name: a, mountPath: /home}, {name: b, mountPath: /home}]}, template: {spec: {volumes: [{name: a, emptyDir: {}}, {name: b, emptyDir: {}}]}}}
    expect: [mandatory slurm-mounts NodeSet/w]
  claims that never bind:
    objects:
      - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}, provisioner: ebs.csi.aws.com}
      - {apiVersion: v1, kind: PersistentVolume, metadata: {name: v}, spec: {claimRef: {name: theirs}}}
      - {<<: *rwo, metadata: {name: classless}, spec: {}}
      - {<<: *rwo, metadata: {name: mismatched}, spec: {storageClassName: fast, volumeName: v}}
      - {<<: *rwo, metadata: {name: shared}, spec: {storageClassName: fast, accessModes: [ReadWriteMany]}}
      - {<<: *rwo, metadata: {name: unseen}, spec: {storageClassName: longhorn}}
    pods: {Deployment/a: {volumes: [{name: v, ephemeral: {volumeClaimTemplate: {spec: {}}}}]}}
    expect:
      - mandatory claim-class PersistentVolumeClaim/classless
      - mandatory claim-class PersistentVolumeClaim/mismatched
      - mandatory claim-class PersistentVolumeClaim/shared
      - mandatory claim-class Deployment/a
      - advisory claim-class PersistentVolumeClaim/unseen
  SSH under another name:
    objects: [{apiVersion: v1, kind: Service, metadata: {name: open}, spec: {type: LoadBalancer, selector: {app: a}, ports: [{port: 2222, targetPort: shell}]}}]
    pods: {Deployment/a: {c: {ports: [{name: shell, containerPort: 22}]}}}
    expect: [mandatory ssh-exposure Service/open]
  spread over the pods of another, in a bad order:
    pods:
      Deployment/a: {c: *cpu2}
      Deployment/b: {labels: {app: watched}, replicas: 2}
      Deployment/c: {c: *cpu3, topologySpreadConstraints: [{topologyKey: kubernetes.io/hostname, maxSkew: 1, nodeTaintsPolicy: Honor, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: watched}}}]}
    expect: [advisory pod-order Deployment/c]
  a number in exponent form:
    files: {slurm.conf: MaxArraySize=3e+06}
    expect: [mandatory slurm-values ConfigMap/slurm]
  spaces, comments and continued lines are sound:
    files: {slurm.conf: "MaxArraySize = 3 # A=\nNodeName=n1 \\\n  CPUs=2\nPartitionName=p Nodes=\"\""}
  a partition names an unknown NodeSet:
    files: {slurm.conf: "NodeSet=gpu Feature=gpu\nPartitionName=p Nodes=gpus"}
    expect: [mandatory slurm-partitions ConfigMap/slurm]
    says: Did you mean gpu?
  an unseen file may define the nodes:
    files: {slurm.conf: "Include nodes.conf\nPartitionName=p Nodes=n1"}
    expect: [not checked ConfigMap/slurm]
  more GRES than devices:
    files: {slurm.conf: "GresTypes=gpu\nNodeName=w-[0-1] Gres=gpu:h100:8", gres.conf: AutoDetect=nvidia}
    pods: {StatefulSet/w: *gpuWorker}
    expect: [mandatory slurm-gres StatefulSet/w]
  the detector of another vendor:
    files: {slurm.conf: &twoEach "GresTypes=gpu\nNodeName=w-[0-1] Gres=gpu:2", gres.conf: AutoDetect=rsmi}
    pods: {StatefulSet/w: *gpuWorker}
    expect: [mandatory slurm-gres ConfigMap/slurm]
  too few device files:
    files: {slurm.conf: *twoEach, gres.conf: Name=gpu File=/dev/nvidia0}
    pods: {StatefulSet/w: *gpuWorker}
    expect: [mandatory slurm-gres ConfigMap/slurm]
  device files on a worker that has none:
    files: {slurm.conf: "GresTypes=gpu\nNodeName=w-[0-1]", gres.conf: Name=gpu File=/dev/nvidia0}
    pods: {StatefulSet/w: *cpuWorker}
    expect: [mandatory slurm-gres ConfigMap/slurm]
  a GRES that is no type:
    files: {slurm.conf: NodeName=n1 Gres=npu:8}
    expect: [mandatory slurm-gres ConfigMap/slurm]
  a cycle in topology.yaml:
    files: {topology.yaml: "- {topology: t, tree: {switches: [{switch: a, children: b}, {switch: b, children: a}]}}"}
    expect: [mandatory topology-valid ConfigMap/slurm]
  block sizes that do not double:
    files: {slurm.conf: *blocks, topology.conf: "BlockName=a Nodes=n[1-4]\nBlockSizes=4,12"}
    expect: [mandatory topology-valid ConfigMap/slurm]
  an empty leaf in an old Slurm:
    files: {slurm.conf: *tree, topology.conf: &emptyLeaf "SwitchName=a Nodes=n[1-4]\nSwitchName=b"}
    pods: {Deployment/ctl: {c: {name: slurmctld, image: "slurmctld:24.11-ubuntu24.04"}}}
    expect: [mandatory topology-valid ConfigMap/slurm]
  an empty leaf in a current Slurm:
    files: {slurm.conf: *tree, topology.conf: *emptyLeaf}
  a node under no leaf:
    files: {slurm.conf: *tree, topology.conf: "SwitchName=a Nodes=n[1-3]"}
    expect: [mandatory topology-coverage ConfigMap/slurm]
  a node in two blocks:
    files: {slurm.conf: *blocks, topology.conf: "BlockName=a Nodes=n[1-3]\nBlockName=b Nodes=n[3-4]"}
    expect: [mandatory topology-coverage ConfigMap/slurm]
  naming a dynamic worker in the file is not enough:
    files: {slurm.conf: *tree, topology.conf: "SwitchName=a Nodes=n[1-4],w-[0-1]"}
    pods: {StatefulSet/w: *dynamic}
    expect: [mandatory topology-coverage StatefulSet/w]
  one annotation for nodes of two zones:
    everyNode: {metadata: {annotations: {topology.slinky.slurm.net/spec: "default:b"}}}
    files: {slurm.conf: *tree, topology.conf: *emptyLeaf}
    pods: {StatefulSet/w: *dynamic}
    expect: [advisory topology-zones ConfigMap/slurm]
  EFA in two zones:
    pods: {StatefulSet/w: {<<: *gpu, replicas: 2, c: {resources: {limits: {vpc.amazonaws.com/efa: 1}}}}}
    expect: [mandatory efa-zones StatefulSet/w]
  EFA in the stock image:
    pods: {StatefulSet/w: {<<: *gpu, c: {image: "ghcr.io/slinkyproject/slurmd:26.05.1-ubuntu26.04", resources: {limits: {vpc.amazonaws.com/efa: 1}}}}}
    expect: [advisory stock-image StatefulSet/w]
  a disk at /tmp under Pyxis:
    pods:
      Deployment/hidden: {volumes: &disk [{name: disk, emptyDir: {}}], c: {name: login, image: &pyxis "ghcr.io/slinkyproject/login-pyxis:26.05.3-ubuntu26.04", volumeMounts: [{name: disk, mountPath: /tmp/scratch}]}}
      Deployment/beside: {volumes: *disk, c: {name: login, image: *pyxis, volumeMounts: [{name: disk, mountPath: /tmpdata}]}}
      Deployment/plain: {volumes: *disk, c: {name: login, volumeMounts: [{name: disk, mountPath: /tmp}]}}
    expect: [mandatory pyxis-tmp Deployment/hidden]
  hosts that get the cgroup settings of pods:
    files: {slurm.conf: "NodeName=n[1-4]", cgroup.conf: IgnoreSystemd=yes}
    pods: {StatefulSet/w: *dynamic}
    expect: [advisory host-cgroups ConfigMap/slurm]
  tags that move:
    pods: {Deployment/a: {c: {image: "registry.example.com:5000/a"}}, Deployment/b: {c: {image: "a:latest"}}, Deployment/c: {c: {image: "a:latest@sha256:0000000000000000000000000000000000000000000000000000000000000000"}}}
    expect: [advisory image-pinned Deployment/a, advisory image-pinned Deployment/b]
  SSH behind load balancers:
    objects:
      - {apiVersion: v1, kind: Service, metadata: {name: open}, spec: &ssh {type: LoadBalancer, ports: [{port: 2222, targetPort: 22}]}}
      - {apiVersion: v1, kind: Service, metadata: {name: halves}, spec: {<<: *ssh, loadBalancerSourceRanges: [0.0.0.0/1, 128.0.0.0/1]}}
      - {apiVersion: v1, kind: Service, metadata: {name: office}, spec: {<<: *ssh, loadBalancerSourceRanges: [198.51.100.0/24]}}
      - {apiVersion: v1, kind: Service, metadata: {name: inner, annotations: {service.beta.kubernetes.io/aws-load-balancer-scheme: internal}}, spec: *ssh}
    expect: [mandatory ssh-exposure Service/open, mandatory ssh-exposure Service/halves]
