# The namespace and the shared home that stacks/kind.yaml expects.
apiVersion: v1
kind: Namespace
metadata: {name: hpc}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: slurmstack-home}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteMany]
  storageClassName: ""
  hostPath: {path: /shared/home}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: home, namespace: hpc}
spec:
  accessModes: [ReadWriteMany]
  storageClassName: ""
  volumeName: slurmstack-home
  resources: {requests: {storage: 10Gi}}
