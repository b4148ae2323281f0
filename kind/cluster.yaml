# kind create cluster --config kind/cluster.yaml
kind: Cluster
apiVersion: kind.x-k8s.io/v1alpha4
name: slurmstack
# Lets the live suite name a registry that has no TLS.
containerdConfigPatches:
  - |-
    [plugins."io.containerd.grpc.v1.cri".registry]
      config_path = "/etc/containerd/certs.d"
nodes:
  - role: control-plane
  # All three mount one folder of the host, which stands in for a shared file system.
  - role: worker
    labels: {role: system}
    extraMounts: [{hostPath: /tmp/slurmstack-home, containerPath: /shared/home}]
  - role: worker
    labels: {role: cpu}
    extraMounts: [{hostPath: /tmp/slurmstack-home, containerPath: /shared/home}]
  - role: worker
    labels: {role: cpu}
    extraMounts: [{hostPath: /tmp/slurmstack-home, containerPath: /shared/home}]
