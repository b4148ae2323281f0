# Model-written and model-labelled. `account` is merged over the one below, and null denies a lookup. `runs` are the pools
# of the stack as it is deployed. `refuses` and `warns` are parts of the messages; without them there must be none.
account:
  zones:
    us-east-1a: [m7i.xlarge, m6i.xlarge, p5.48xlarge, trn1.32xlarge]
    us-east-1b: [m7i.xlarge]
  quotas: {L-1216C47A: 16, L-417A185B: 384, L-7212CCBC: 0, L-2C3B7624: 0}
  reservations:
    cr-00000000: {InstanceType: p5.48xlarge, AvailabilityZone: us-east-1a, TotalInstanceCount: 4}
cases:
  all of the quota: {pools: &two {a: {instanceType: p5.48xlarge, size: 2}}}
  all of the quota, deployed: {runs: *two, pools: *two}
  a zone without the type:
    pools: {a: {instanceType: p5.48xlarge, size: 2, zone: us-east-1b}}
    refuses: "pools.a: us-east-1b does not offer p5.48xlarge"
  an empty pool in such a zone: {pools: {a: {instanceType: p5.48xlarge, size: 0, zone: us-east-1b}}}
  one of two types is offered:
    pools: {a: {instanceType: [m6i.xlarge, m7i.xlarge], size: 1, zone: us-east-1b}}
    warns: us-east-1b does not offer m6i.xlarge
  a system pool whose second zone lacks its type:
    pools: &spread {system: {instanceType: m6i.xlarge}}
    refuses: "pools.system: us-east-1b does not offer m6i.xlarge"
  the same, deployed: {runs: *spread, pools: *spread, warns: us-east-1b does not offer}
  a zone that lists nothing:
    account: {zones: {us-east-1b: []}}
    pools: {}
    warns: "Not checked in AWS: the zone of pool system: AWS lists no instance type in us-east-1b"

  one node too many:
    pools: &three {a: {instanceType: p5.48xlarge, size: 3}}
    refuses: "On-Demand P instances is 384 vCPUs, and the stack needs 576"
  a deployed pool grows past its quota: {runs: *two, pools: *three, refuses: "--quota-code L-417A185B --desired-value 576"}
  a quota was lowered under a running pool: {runs: *three, pools: *three, warns: the stack needs 576}
  pools share a quota:
    pools: {a: {instanceType: m6i.xlarge, size: 3}}
    refuses: "pools.system, pools.a: the quota for On-Demand Standard instances is 16 vCPUs, and the stack needs 20"
  Spot has its own quota:
    runs: *two
    pools: &spot {a: {instanceType: p5.48xlarge, size: 2, capacity: spot}}
    refuses: Spot P instances is 0 vCPUs
  and may have a second for P5: {account: {quotas: {L-C4BD4855: 384}}, pools: *spot}
  Trainium is not of the T family:
    pools: {a: {instanceType: trn1.32xlarge, size: 1}}
    refuses: On-Demand Trn instances is 0 vCPUs
  a range that cannot reach its top:
    pools: {a: {instanceType: p5.48xlarge, size: {min: 1, max: 3}}}
    warns: needs 192 at `min` and 576 at `max`
  a range that cannot start the gate's node:
    pools: &range {a: {instanceType: trn1.32xlarge, size: {max: 2}}}
    refuses: needs 0 at `min` and 256 at `max`
  that range, deployed: {runs: *range, pools: *range, warns: Trn instances is 0 vCPUs}

  a full reservation, beyond the quota:
    pools: &held {a: &a {instanceType: p5.48xlarge, size: 4, zone: us-east-1a, capacity: {reservation: cr-00000000}}}
  a full reservation, deployed: {runs: *held, pools: *held}
  a reservation of another type:
    pools: {a: {<<: *a, instanceType: p5e.48xlarge}}
    refuses: "pools.a.instanceType: is p5e.48xlarge, and cr-00000000 is for p5.48xlarge"
  a reservation in another zone:
    pools: {a: {<<: *a, zone: us-east-1b}}
    refuses: "pools.a.zone: is us-east-1b, and cr-00000000 is in us-east-1a"
  two pools overfill a reservation:
    runs: *held
    pools: {a: *a, b: {<<: *a, size: 1}}
    refuses: cr-00000000 holds 4 instances, and the stack needs 5
  a cancelled reservation:
    account: {reservations: {cr-00000000: {TotalInstanceCount: 0, State: cancelled}}}
    pools: *held
    refuses: cr-00000000 is cancelled
  a block that lies ahead:
    account: {reservations: {cr-00000000: {TotalInstanceCount: 0}}}
    pools: &block {a: {<<: *a, capacity: {block: cr-00000000}}}
    warns: "Not checked in AWS: the reservation cr-00000000: AWS gives no size"
  a running pool moves to such a block:
    account: {reservations: {cr-00000000: {TotalInstanceCount: 0, State: scheduled}}}
    runs: *two
    pools: *block
    refuses: "pools.a: cr-00000000 has not started"
  a new pool in it:
    account: {reservations: {cr-00000000: {TotalInstanceCount: 0, State: scheduled}}}
    pools: *block
    warns: AWS gives no size
  a block that has ended:
    account: {reservations: {cr-00000000: {TotalInstanceCount: 0, State: expired}}}
    pools: *block
    warns: cr-00000000 is expired

  no permission:
    account: {zones: null, quotas: null, reservations: null}
    pools: {a: *a}
    warns: "Not checked in AWS: the zone of pool system, the quota On-Demand Standard, the reservation cr-00000000: not authorized"
  one lookup is denied, and another refuses:
    account: {zones: null}
    pools: *three
    refuses: the stack needs 576
