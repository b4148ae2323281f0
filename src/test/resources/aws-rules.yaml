# Model-written and model-labelled, from AWS's documentation. A null removes a resource or an input.
sound:
  cluster: {is: "aws:eks/cluster:Cluster", version: "1.32"}
  a: {is: "aws:ec2/subnet:Subnet", availabilityZone: us-east-1a, cidrBlock: 10.0.0.0/19}
  b: {is: "aws:ec2/subnet:Subnet", availabilityZone: us-east-1b, cidrBlock: 10.0.32.0/19}
  efa:
    is: "aws:ec2/securityGroup:SecurityGroup"
    ingress: [{protocol: "-1", self: true}]
    egress: [{protocol: "-1", self: true}]
  template:
    is: "aws:ec2/launchTemplate:LaunchTemplate"
    networkInterfaces: [{interfaceType: efa, securityGroups: [$efa]}]
  gpu:
    is: "aws:eks/nodeGroup:NodeGroup"
    amiType: AL2023_x86_64_NVIDIA
    instanceTypes: [p5.48xlarge]
    subnetIds: [$a]
    scalingConfig: {desiredSize: 64}
    launchTemplate: {id: $template}
cases:
  sound: {expect: []}
  efa across zones:
    change: {gpu: {subnetIds: [$a, $b]}}
    expect: [mandatory aws-efa-group NodeGroup/gpu]
    says: us-east-1a, us-east-1b
  two zones without efa:
    change: {gpu: {subnetIds: [$a, $b]}, template: {networkInterfaces: null}}
    expect: []
  efa in subnets that are elsewhere:
    change: {gpu: {subnetIds: [subnet-1, subnet-2]}}
    expect: [not checked NodeGroup/gpu]
  egress to a range in place of the group:
    change: {efa: {egress: [{protocol: "-1", cidrBlocks: [0.0.0.0/0]}]}}
    expect: [mandatory aws-efa-group NodeGroup/gpu]
    says: for a range does not cover EFA
  only tcp within the group:
    change: {efa: {ingress: [{protocol: tcp, fromPort: 0, toPort: 65535, self: true}]}}
    expect: [mandatory aws-efa-group NodeGroup/gpu]
  rules as resources of their own:
    change:
      efa: {ingress: null, egress: null}
      in: {is: "aws:ec2/securityGroupRule:SecurityGroupRule", type: ingress, protocol: all, securityGroupId: $efa, sourceSecurityGroupId: $efa}
      out: {is: "aws:vpc/securityGroupEgressRule:SecurityGroupEgressRule", ipProtocol: "-1", securityGroupId: $efa, referencedSecurityGroupId: $efa}
    expect: []
  a security group from elsewhere:
    change: {template: {networkInterfaces: [{interfaceType: efa, securityGroups: [sg-1]}]}}
    expect: [not checked NodeGroup/gpu]
  the group of an older cluster alone:
    change: {template: {networkInterfaces: [{interfaceType: efa, securityGroups: [$cluster]}]}}
    expect: [advisory aws-efa-group NodeGroup/gpu]
  the group of a recent cluster alone:
    change: {cluster: {version: "1.35"}, template: {networkInterfaces: [{interfaceType: efa}]}}
    expect: []
  efa on a type without:
    change: {gpu: {instanceTypes: [g5.xlarge]}}
    expect: [mandatory aws-efa-group NodeGroup/gpu]
    says: g5.xlarge takes 0
  a primary interface with no address:
    change: {template: {networkInterfaces: [{interfaceType: efa-only, securityGroups: [$efa]}]}}
    expect: [mandatory aws-efa-group NodeGroup/gpu]
  a block:
    change:
      gpu: &in-block {capacityType: CAPACITY_BLOCK}
      template: &block {instanceMarketOptions: {marketType: capacity-block}, capacityReservationSpecification: {capacityReservationTarget: {capacityReservationId: cr-1}}}
    expect: []
  a block in a placement group:
    change: {gpu: *in-block, template: {<<: *block, placement: {groupName: $placement}}}
    expect: [mandatory aws-capacity-block NodeGroup/gpu]
    says: placement group
  a block that the template does not name:
    change: {gpu: *in-block}
    expect: [mandatory aws-capacity-block NodeGroup/gpu]
  a placement group on demand:
    change: {template: {placement: {groupName: $placement}}}
    expect: []
  a subnet too small in any setup:
    change: {a: {cidrBlock: 10.0.0.0/26}}
    expect: [mandatory aws-subnet-size Subnet/a]
  a subnet too small for warm interfaces:
    change: {a: {cidrBlock: 10.0.0.0/20}, cni: {is: "aws:eks/addon:Addon", addonName: vpc-cni}}
    expect: [mandatory aws-subnet-size Subnet/a]
    says: need 6400
  the same with a CNI that is not seen:
    change: {a: {cidrBlock: 10.0.0.0/20}}
    expect: [advisory aws-subnet-size Subnet/a]
  the same with a warm target:
    change: {a: {cidrBlock: 10.0.0.0/23}, cni: {is: "aws:eks/addon:Addon", addonName: vpc-cni, configurationValues: '{"env": {"WARM_IP_TARGET": "2"}}'}}
    expect: []
  gpus on the default AMI:
    change: {gpu: {amiType: null}}
    expect: [mandatory aws-ami-driver NodeGroup/gpu]
    says: AL2023_x86_64_NVIDIA
  trainium on the NVIDIA AMI:
    change: {gpu: {instanceTypes: [trn1.32xlarge]}}
    expect: [mandatory aws-ami-driver NodeGroup/gpu]
    says: AL2023_x86_64_NEURON
  an AMI for another processor:
    change: {gpu: {amiType: AL2023_ARM_64_NVIDIA}}
    expect: [mandatory aws-ami-driver NodeGroup/gpu]
  bottlerocket:
    change: {gpu: {amiType: BOTTLEROCKET_x86_64_NVIDIA}}
    expect: []
  an AMI of one's own:
    change: {gpu: {amiType: CUSTOM}}
    expect: [not checked NodeGroup/gpu]
  a reserved label:
    change: {gpu: {labels: {node-role.kubernetes.io/worker: "true"}}}
    expect: [mandatory aws-labels-taints NodeGroup/gpu]
  an empty label:
    change: {gpu: {labels: {gpu: ""}}}
    expect: [mandatory aws-labels-taints NodeGroup/gpu]
  an effect as Kubernetes spells it:
    change: {gpu: {taints: [{key: CriticalAddonsOnly, effect: NoSchedule}]}}
    expect: [mandatory aws-labels-taints NodeGroup/gpu]
    says: Did you mean NO_SCHEDULE?
  ssh from anywhere:
    change: {ssh: {is: "aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule", securityGroupId: $efa, ipProtocol: tcp, fromPort: 22, toPort: 22, cidrIpv4: 0.0.0.0/0}}
    expect: [advisory ssh-exposure NodeGroup/gpu]
  a group that scales has a taint with no value:
    change: {gpu: {tags: {"slurmstack:size": 2-4}, taints: [{key: mine, effect: PREFER_NO_SCHEDULE}, {key: CriticalAddonsOnly, effect: NO_SCHEDULE}]}}
    expect: [advisory aws-grows-from-zero NodeGroup/gpu]
