# What prod leaves off on EKS.
name: options
eks:
  region: eu-west-1
  version: "1.35"
  allowedCidrs: [198.51.100.0/24]
  admins: ["arn:aws:iam::111122223333:user/break-glass"]
  viewers: ["arn:aws:iam::111122223333:role/preview"]
  creatorIsAdmin: false
  addonVersions: {coredns: v1.13.2-eksbuild.1}
  tags: {team: research}
pools:
  system: {role: system, instanceType: m7g.xlarge, size: 2}
  spot: {instanceType: c6in.32xlarge, size: 2, capacity: spot, efa: true, image: "registry.example.com/slurmd-efa:1"}
  reserved:
    instanceType: p4d.24xlarge
    size: 2
    zone: eu-west-1c
    efa: true
    capacity: {reservation: cr-0123456789abcdef0, placementGroup: ours}
    amiRelease: 1.35.0-20260801
    subnet: 100.64.0.0/20
    localScratch: /local
    shmSize: 64Gi
    image: registry.example.com/slurmd-efa:1
gpuHealthCheck: true
login: {allowedCidrs: [198.51.100.0/24], loadBalancer: public}
