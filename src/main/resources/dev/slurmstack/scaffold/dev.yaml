# yaml-language-server: $schema=schema.json
name: dev
eks:
  region: us-east-1
  version: "1.35"
  # To deploy from CI too, list its role and your own before the first `pulumi up`:
  # creatorIsAdmin: false
  # admins: ["arn:aws:iam::111122223333:role/deploy", "arn:aws:iam::111122223333:role/platform"]
pools:
  system: {role: system, instanceType: m7i.xlarge, size: 2}
  cpu: {instanceType: c7i.2xlarge, size: 2}
  gpu: {instanceType: g6e.xlarge, size: 1}
storage:
  home: {efs: {}, mountPath: /home}
login:
  loadBalancer: public # It is created only when you add `allowedCidrs` here.
