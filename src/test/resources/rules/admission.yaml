# Model-written cases, on the nodes of general.yaml.
parts:
  - &restricted {apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {pod-security.kubernetes.io/enforce: restricted}}}
  - &baseline {apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {pod-security.kubernetes.io/enforce: baseline}}}
  - &hardened {securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}
  - &quota {apiVersion: v1, kind: ResourceQuota, metadata: {name: q}}
  - &range {apiVersion: v1, kind: LimitRange, metadata: {name: l}}
  - &cpu1 {resources: {requests: {cpu: 1}}}
  - &class {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}, provisioner: example.com/disks}
  - &tenGi {accessModes: [ReadWriteOnce], storageClassName: fast, resources: {requests: {storage: 10Gi}}}
  - &hookService {apiVersion: v1, kind: Service, metadata: {name: hook}, spec: {selector: {app: hook}, ports: [{port: 443}]}}
  - &serves {ports: [{containerPort: 443}]}
  - &hooks {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: w}}
  - &onPods {name: a.example.com, clientConfig: {service: {namespace: default, name: hook}}, rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
  - &notHere {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [default]}]}
  - &crd
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: queues.example.com}
    spec:
      group: example.com
      names: {kind: Queue, plural: queues}
      versions:
        - {name: v1, served: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {depth: {type: integer}}}}}}}
        - {name: v1alpha1, served: false}
  - &queue {apiVersion: example.com/v1, kind: Queue, metadata: {name: q}}
  - &account {apiVersion: v1, kind: ServiceAccount, metadata: {name: app-agent}}
  - &role {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: reader}}
  - &binding {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: b}, roleRef: {kind: Role, name: reader}, subjects: [{kind: ServiceAccount, name: app-agent}]}
  - &network {apiVersion: k8s.cni.cncf.io/v1, kind: NetworkAttachmentDefinition, metadata: {name: fabric, namespace: net}}
  - &policy {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: p}}
  - &slurm {Deployment/ctl: {c: {name: slurmctld}}, Deployment/worker: {c: {name: slurmd}}}
  - &budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b}}
  - &ofA {matchLabels: {app: a}}
  - &disk
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: disk}
    spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [b]}]}]}}}
  - &onDisk {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {volumeName: disk}}
  - &data [{name: data, persistentVolumeClaim: {claimName: data}}]
cases:
  the restricted level needs a securityContext:
    objects: [*restricted]
    pods: {Deployment/a: {}, Deployment/b: {c: *hardened}}
    expect: [mandatory pod-security Deployment/a]
    says: "lacks allowPrivilegeEscalation: false"
  the baseline refuses the workers that the operator makes:
    objects: [*baseline, {apiVersion: slinky.slurm.net/v1beta1, kind: NodeSet, metadata: {name: w}, spec: {}}]
    expect: [mandatory pod-security NodeSet/w]
    says: slurmd is privileged
  a level that only warns is advice:
    objects: [{<<: *baseline, metadata: {name: default, labels: {pod-security.kubernetes.io/warn: baseline}}}]
    pods: {Deployment/a: {hostPID: true}}
    expect: [advisory pod-security Deployment/a]
  a mutating webhook may add what a pod lacks:
    objects: [*restricted, {<<: *hooks, kind: MutatingWebhookConfiguration, webhooks: [{<<: *onPods, failurePolicy: Ignore}]}]
    pods: {Deployment/a: {}}
    expect: [advisory pod-security Deployment/a]
  a container above the maximum:
    objects: [{<<: *range, spec: {limits: [{type: Container, max: {memory: 1Gi}}]}}]
    pods: {Deployment/a: {c: {resources: {limits: {memory: 2Gi}}}}, Deployment/b: {}}
    expect: [mandatory limit-range Deployment/a]
  a default limit below a request names the LimitRange:
    objects: [{<<: *range, spec: {limits: [{type: Container, default: {cpu: 500m}}]}}]
    pods: {Deployment/a: {c: *cpu1}}
    expect: [mandatory input-valid Deployment/a]
    says: LimitRange/l gives its container main a limit of 500m cpu
  a claim template above the maximum:
    objects: [*class, {<<: *range, spec: {limits: [{type: PersistentVolumeClaim, max: {storage: 5Gi}}]}}]
    pods: {StatefulSet/s: {claims: [{metadata: {name: data}, spec: *tenGi}]}}
    expect: [mandatory limit-range StatefulSet/s]
  a quota counts what a container leaves open:
    objects: [{<<: *quota, spec: {hard: {requests.cpu: 4}}}]
    pods: {Deployment/a: {c: *cpu1, initContainers: [{name: setup, image: "i:1"}]}}
    expect: [mandatory resource-quota Deployment/a]
    says: init container setup sets no requests.cpu
  a LimitRange states it for them:
    objects: [{<<: *quota, spec: {hard: {limits.cpu: 4}}}, {<<: *range, spec: {limits: [{type: Container, default: {cpu: 1}}]}}]
    pods: {Deployment/a: {replicas: 4}}
  replicas exceed a quota together:
    objects: [{<<: *quota, spec: {hard: {cpu: 2}}}]
    pods: {Deployment/a: {c: *cpu1}, Deployment/b: {replicas: 2, c: *cpu1}}
    expect: [mandatory resource-quota Deployment/b]
    says: of which others take 1
  a daemon counts once for each node:
    objects: [{<<: *quota, spec: {hard: {pods: 1}}}]
    pods: {DaemonSet/d: {nodeSelector: {pool: cpu}}}
    expect: [mandatory resource-quota DaemonSet/d]
  the claims of a StatefulSet exceed a class's quota:
    objects: [*class, {<<: *quota, spec: {hard: {fast.storageclass.storage.k8s.io/requests.storage: 15Gi}}}]
    pods: {StatefulSet/s: {replicas: 2, claims: [{metadata: {name: data}, spec: *tenGi}]}}
    expect: [mandatory resource-quota StatefulSet/s]
  a quota of another namespace binds nothing here:
    objects: [{<<: *quota, metadata: {name: q, namespace: other}, spec: {hard: {pods: 0}}}]
    pods: {Deployment/a: {}}
  a webhook must approve its own pods:
    objects: [*hookService, {<<: *hooks, webhooks: [*onPods]}]
    pods: {Deployment/hook: {replicas: 2, c: *serves}}
    expect: [mandatory webhook-lockout ValidatingWebhookConfiguration/w]
  a webhook leaves its own namespace out:
    objects: [*hookService, {<<: *hooks, webhooks: [{<<: *onPods, namespaceSelector: *notHere}]}]
    pods: {Deployment/hook: {replicas: 2, c: *serves}}
  every pod waits for the one pod of a webhook:
    objects: [*hookService, {<<: *hooks, webhooks: [{<<: *onPods, namespaceSelector: *notHere}]}]
    pods: {Deployment/hook: {c: *serves}}
    expect: [advisory webhook-lockout ValidatingWebhookConfiguration/w]
  a webhook calls a Service that is missing:
    objects: [{<<: *hooks, webhooks: [*onPods]}]
    pods: {Deployment/hook: {c: *serves}}
    expect: [mandatory webhook-lockout ValidatingWebhookConfiguration/w]
  a field that the CRD lacks:
    objects: [*crd, {<<: *queue, spec: {dept: 1}}]
    expect: [mandatory custom-resource Queue/q]
    says: depth
  a version that the CRD does not serve:
    objects: [*crd, {<<: *queue, apiVersion: example.com/v1alpha1}]
    expect: [mandatory custom-resource Queue/q]
  a kind that its group lacks:
    objects: [*crd, {<<: *queue, kind: Queues}]
    expect: [advisory kind-served Queues/q]
  a kind that the cluster may have:
    objects: [*queue]
    expect: [not checked Queue/q]
  a version that Kubernetes has removed:
    objects: [{<<: *budget, apiVersion: policy/v1beta1}]
    expect: [mandatory kind-served PodDisruptionBudget/b]
  a binding that is whole:
    objects: [*account, *role, *binding]
    pods: {Deployment/a: {serviceAccountName: app-agent}}
  a subject lacks the prefix of its account:
    objects: [*account, *role, {<<: *binding, subjects: [{kind: ServiceAccount, name: agent}]}]
    pods: {Deployment/a: {serviceAccountName: app-agent}}
    expect: [mandatory role-binding RoleBinding/b]
  a subject is in another namespace:
    objects: [*account, *role, {<<: *binding, subjects: [{kind: ServiceAccount, name: app-agent, namespace: other}]}]
    pods: {Deployment/a: {serviceAccountName: app-agent}}
    expect: [mandatory role-binding RoleBinding/b]
  a subject that no pod misses is advice:
    objects: [*role, *binding]
    expect: [advisory role-binding RoleBinding/b]
  a binding names no role:
    objects: [*account, *binding]
    pods: {Deployment/a: {serviceAccountName: app-agent}}
    expect: [mandatory role-binding RoleBinding/b]
  a class that is not among those we see:
    objects: [*class, {<<: *onDisk, spec: {<<: *tenGi, storageClassName: lustre}}]
    expect: [advisory claim-class PersistentVolumeClaim/data]
  a pod names no claim template:
    pods: {Deployment/a: {resourceClaims: [{name: gpu, resourceClaimTemplateName: none}]}}
    expect: [mandatory device-claims Deployment/a]
  a template names a class that we do not see:
    objects:
      - {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: npu.example.com}}
      - {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: t}, spec: {spec: {devices: {requests: [{name: a, exactly: {deviceClassName: gpu.example.com}}]}}}}
    expect: [advisory device-claims ResourceClaimTemplate/t]
  a network of another namespace needs its prefix:
    objects: [*network]
    pods:
      Deployment/a: {annotations: {k8s.v1.cni.cncf.io/networks: fabric}}
      Deployment/b: {annotations: {k8s.v1.cni.cncf.io/networks: net/fabric@net1}}
      Deployment/c: {annotations: {k8s.v1.cni.cncf.io/networks: '[{"name": "fabric", "namespace": "net"}]'}}
    expect: [mandatory network-attachment Deployment/a, not checked NetworkAttachmentDefinition/fabric]
    says: Did you mean net/fabric?
  a default deny cuts Slurm's daemons apart:
    objects: [{<<: *policy, spec: {podSelector: {}}}]
    pods: *slurm
    expect: [mandatory network-policy NetworkPolicy/p]
    says: TCP 6817
  a second policy opens Slurm's ports:
    objects: [{<<: *policy, spec: {podSelector: {}}}, {<<: *policy, metadata: {name: open}, spec: {podSelector: {}, ingress: [{ports: [{port: 6817, endPort: 6819}]}]}}]
    pods: *slurm
  egress within the namespace leaves out DNS:
    objects: [{<<: *policy, spec: {podSelector: {}, policyTypes: [Egress], egress: [{to: [{podSelector: {}}]}]}}]
    pods: *slurm
    expect: [mandatory network-policy NetworkPolicy/p]
    says: UDP 53
  a policy closes every port of a Service:
    objects: [*hookService, {<<: *policy, spec: {podSelector: {}, ingress: [{ports: [{port: 9090}]}]}}]
    pods: {Deployment/hook: {c: *serves}}
    expect: [mandatory network-policy NetworkPolicy/p]
  a policy closes a Service that is only for metrics:
    objects: [{<<: *hookService, metadata: {name: hook-metrics}}, {<<: *policy, spec: {podSelector: {}}}]
    pods: {Deployment/hook: {c: *serves}}
    expect: [advisory network-policy NetworkPolicy/p]
  a budget keeps every pod:
    objects: [{<<: *budget, spec: {selector: *ofA, minAvailable: 70%}}]
    pods: {Deployment/a: {replicas: 3}}
    expect: [advisory disruption-budget PodDisruptionBudget/b]
  a budget spares one pod:
    objects: [{<<: *budget, spec: {selector: *ofA, maxUnavailable: 10%}}]
    pods: {Deployment/a: {replicas: 3}}
  a pod under two budgets:
    objects: [{<<: *budget, spec: {selector: *ofA, maxUnavailable: 1}}, {<<: *budget, metadata: {name: c}, spec: {selector: {}, maxUnavailable: 1}}]
    pods: {Deployment/a: {}}
    expect: [advisory disruption-budget PodDisruptionBudget/c]
  the cause is the zone of a volume:
    objects: [*disk, *onDisk]
    pods: {Deployment/a: {volumes: *data, nodeSelector: {topology.kubernetes.io/zone: a}}}
    expect: [mandatory pod-placement Deployment/a]
    says: the volume of its claim data (PersistentVolume/disk)
  the cause is a node's limit of pods:
    pods: {Deployment/a: {replicas: 7, c: {resources: {requests: {cpu: 100m}}}}}
    expect: [mandatory pod-packing Deployment/a]
    says: the number of pods that a node takes
  the cause is a missing toleration:
    pods: {Deployment/a: {c: {resources: {requests: {cpu: 8}}}}}
    expect: [mandatory pod-resources Deployment/a]
    says: does not tolerate the taint nvidia.com/gpu
