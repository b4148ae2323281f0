# Data that exists, and the options of data that we create.
name: their-data
protect: true
eks:
  region: us-east-1
  version: "1.35"
  vpc: {id: vpc-0123456789abcdef0, subnets: {us-east-1a: subnet-0123456789abcdef0, us-east-1b: subnet-0123456789abcdef1}}
pools:
  system: {role: system, instanceType: m7i.xlarge, size: 2}
  cpu: {instanceType: c7i.2xlarge, size: 1}
login:
  access: {s3: {write: [results/team]}, policies: ["arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryReadOnly"]}
storage:
  old: {efs: {id: fs-0123456789abcdef0, securityGroup: sg-0123456789abcdef0}, mountPath: /home}
  old-too: {efs: {id: fs-0123456789abcdef2, securityGroup: sg-0123456789abcdef0}, mountPath: /too}
  old-fast: {fsxLustre: {id: fs-0123456789abcdef1, mountName: abcdefgh, securityGroup: sg-0123456789abcdef1}, mountPath: /old}
  linked: {fsxLustre: {size: 1200Gi, s3: {bucket: datasets/images}}, mountPath: /linked}
  fast: {fsxLustre: {size: 1200Gi}, mountPath: /fast, backup: {keepDays: 7}}
  results: {s3: {bucket: results/team}, mountPath: /results}
accounting: {}
