name: own-vpc
eks:
  region: us-east-1
  version: "1.35"
  privateEndpoint: true
  vpc:
    id: vpc-0123456789abcdef0
    subnets: {us-east-1a: subnet-0aaaaaaaaaaaaaaaa, us-east-1b: subnet-0bbbbbbbbbbbbbbbb}
pools:
  system: {role: system, instanceType: m7i.xlarge, size: 2}
  hpc: {instanceType: hpc7a.96xlarge, size: 2, zone: us-east-1b, efa: true, image: "registry.example.com/slurmd-efa:1"}
storage:
  home: {efs: {}, mountPath: /home}
  scratch: {fsxLustre: {size: 1200Gi}, mountPath: /scratch}
accounting: {database: rds}
