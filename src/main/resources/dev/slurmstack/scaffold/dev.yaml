# yaml-language-server: $schema=schema.json
name: dev
eks:
  region: us-east-1
  version: "1.35"
pools:
  system: {role: system, instanceType: m7i.xlarge, size: 2}
  cpu: {instanceType: c7i.2xlarge, size: 2}
  gpu: {instanceType: g6e.xlarge, size: 1}
storage:
  home: {efs: {}, mountPath: /home}
