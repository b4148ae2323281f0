# What WarmUp checks. It has faults on purpose, to reach the code that explains them.
apiVersion: v1
kind: NodeList
items:
  - metadata:
      name: a
      labels: {kubernetes.io/hostname: a, topology.kubernetes.io/zone: x, pool: general}
    status: &status
      allocatable: {cpu: "4", memory: 16Gi, pods: "110"}
  - metadata:
      name: b
      labels: {kubernetes.io/hostname: b, topology.kubernetes.io/zone: z, pool: general}
    status: *status
  - metadata:
      name: c
      annotations:
        note: |
          Every style of YAML has classes of its own.
      labels: {kubernetes.io/hostname: c, pool: reserved}
    spec:
      taints:
      - key: reserved
        value: '1'
        effect: NoSchedule
    status: *status
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: spread}
spec:
  replicas: 2
  selector: &web
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      tolerations: [{key: other, operator: Exists}]
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: *web}]
      topologySpreadConstraints:
        - {topologyKey: topology.kubernetes.io/zone, maxSkew: 1, whenUnsatisfiable: DoNotSchedule, labelSelector: *web}
      initContainers: [{name: init, image: "app:1"}]
      containers:
        - name: app
          image: app:1
          ports: [{containerPort: 80, hostPort: 80}]
          resources: {requests: {cpu: 1500m, memory: 1Gi}}
---
apiVersion: v1
kind: PodList
items:
  - apiVersion: v1
    metadata: {name: attracted}
    spec:
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {topologyKey: kubernetes.io/hostname, labelSelector: {matchExpressions: [{key: app, operator: Exists}]}}
      containers: &small [{name: app, image: "app:1", resources: {limits: {cpu: 1}}}]
  - apiVersion: v1
    metadata: {name: crowding}
    spec:
      containers: [{name: app, image: app, resources: {requests: {cpu: 2}}}]
  - apiVersion: v1
    metadata: {name: too-large}
    spec:
      containers: [{name: app, image: "app:1", resources: {requests: {memory: 1Ti}}}]
  - apiVersion: v1
    metadata: {name: unknown-device}
    spec:
      containers: [{name: app, image: "app:1", resources: {limits: {example.com/device: 1}}}]
  - apiVersion: v1
    metadata: {name: untolerated}
    spec:
      nodeSelector: {pool: reserved}
      containers: *small
  - apiVersion: v1
    metadata: {name: unmatched}
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{matchExpressions: [{key: pool, operator: In, values: [old, older]}]}]
      containers: *small
