# Model-written cases. `add` follows a sound stack whose last lines are its pools, system and cpu.
a region that cannot exist:
  eks: {region: eu-wset-1, version: "1.35"}
  expect: [mandatory stack-keys Key/eks.region]
  says: Did you mean eu-west-1?
a region that may be new:
  eks: {region: sa-west-1, version: "1.35"}
  expect: [advisory stack-keys Key/eks.region]
a zone far past the region's last:
  eks: {region: eu-west-1, version: "1.35"}
  add: "  far: {instanceType: c7i.large, size: 1, zone: eu-west-1f}"
  expect: [mandatory stack-keys Key/pools.far.zone]
a version that EKS no longer creates:
  eks: {region: us-east-1, version: "1.31"}
  expect: [mandatory stack-keys Key/eks.version]
a pool with a worker's name:
  add: "  cpu-0: {instanceType: c7i.large, size: 1}"
  expect: [mandatory stack-keys Key/pools.cpu-0]
a pool with the name of a worker that may come:
  add: "  cpu-8: {instanceType: c7i.large, size: 1}"
  expect: [advisory stack-keys Key/pools.cpu-8]
a default partition with no node:
  add: |
    # The pool is empty.
      big: {instanceType: c7i.large, size: 0}
    partitions: {big: {default: true}}
  expect: [advisory stack-keys Key/partitions.big]
names and ids of the image's:
  add: |
    storage: {home: {efs: {}, mountPath: /home}}
    groups: {audio: 3000, render: 3001}
    users: {mail: {uid: 2001}, ada: {uid: 65534}}
  expect:
    - mandatory stack-keys Key/groups.audio
    - advisory stack-keys Key/groups.render
    - mandatory stack-keys Key/users.mail
    - mandatory stack-keys Key/users.ada
keys that sshd skips, beside one that it takes:
  add: |
    storage: {home: {efs: {}, mountPath: /home}}
    users:
      ada:
        uid: 2001
        sshKeys:
          - ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB whole
          - ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEB cut
          - ecdsa-sha2-nistp256 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB mislabelled
  expect: ["mandatory stack-keys Key/users.ada.sshKeys[1]", "mandatory stack-keys Key/users.ada.sshKeys[2]"]
a home beside the shared mount:
  add: |
    storage: {home: {efs: {}, mountPath: /home}}
    users: {ada: {uid: 2001, home: /homes/ada}, bob: {uid: 2002, home: /home/b}}
  expect: [advisory stack-keys Key/users.ada.home]
an account and a QOS that nothing creates:
  add: |
    accounting: {database: mariadb}
    storage: {home: {efs: {}, mountPath: /home}}
    users: {ada: {uid: 2001, account: vision}}
    partitions: {cpu: {allowAccounts: [vision, speech], settings: {AllowQos: "normal,urgent"}}}
  expect: [advisory stack-keys Key/partitions.cpu.allowAccounts, advisory stack-keys Key/partitions.cpu.settings.AllowQos]
a path in place of a script:
  add: "epilog: bash ./clean.sh"
  expect: [mandatory stack-keys Key/epilog]
  says: "{file: ./clean.sh}"
a script that calls a program of the image:
  add: "epilog: /usr/bin/sync"
a script that is folded into its first line:
  add: |
    epilog: >-
      #!/usr/bin/env bash
      rm -rf /tmp/job
  expect: [mandatory stack-keys Key/epilog]
two commands that are folded into one:
  add: |
    epilog:
      sync
      rm -rf /tmp/job
  expect: [advisory stack-keys Key/epilog]
one command that is folded on purpose:
  add: |
    epilog: >
      sync &&
      rm -rf /tmp/job
a null that removes login:
  add: "values: {slurm: {loginsets: null}}"
  expect: [mandatory stack-keys Key/values.slurm.loginsets.main]
a raw list that loses a claim:
  add: |
    storage: {home: {efs: {}, mountPath: /home}}
    login: {values: {login: {volumeMounts: []}}}
  expect: [mandatory stack-keys Key/values.slurm.loginsets.main.login.volumeMounts]
a map that the chart passes over:
  add: "values: {slurm: {controller: {extraConfMap: {KillWait: 60}}}}"
  expect: [mandatory slurm-chart-values Release/slurm]
  says: KillWait never reaches Slurm
a map that the chart reads:
  add: "  more: {instanceType: c7i.large, size: 1, values: {extraConfMap: {Weight: 5}}}"
a device plugin that is turned off:
  add: |
    # The plugin's release stays.
      gpu: {instanceType: g6e.xlarge, size: 1}
    values: {nvidia-device-plugin: {devicePlugin: {enabled: false}}}
  expect: [mandatory device-plugin-coverage NodeSet/slurm-worker-gpu]
  says: Release/nvidia-device-plugin render none
a mount over the image's programs:
  add: "storage: {tools: {efs: {}, mountPath: /usr/bin}}"
  expect: [mandatory slurm-mounts Deployment/slurm-login-main, mandatory slurm-mounts NodeSet/slurm-worker-cpu]
a mount beside the image's programs:
  add: "storage: {tools: {efs: {}, mountPath: /usr/local/cuda}}"
a plugin that the stock image lacks:
  add: "slurmConf: {SchedulerType: sched/fifo}"
  expect: [mandatory slurm-starts Controller/slurm]
a plugin that an own image may have:
  add: |
    slurmConf: {JobSubmitPlugins: site}
    controller: {image: "registry.example.com/slurmctld:26.05.3"}
  expect: [advisory slurm-starts Controller/slurm]
a plugin without its script:
  add: "slurmConf: {JobSubmitPlugins: lua}"
  expect: [mandatory slurm-files Controller/slurm]
a plugin with its script:
  add: |
    slurmConf: {JobSubmitPlugins: lua}
    values: {slurm: {configFiles: {job_submit.lua: "-- rules"}}}
a prolog of another cluster:
  add: "slurmConf: {Prolog: /etc/slurm/prolog.sh}"
  expect: [advisory slurm-files NodeSet/slurm-worker-cpu]
a library that the stock images lack:
  add: "values: {slurm: {configFiles: {plugstack.conf: required /usr/lib/slurm/auks.so}}}"
  expect: [advisory spank-libraries NodeSet/slurm-worker-cpu, advisory spank-libraries Deployment/slurm-login-main]
a library on a shared mount:
  add: |
    storage: {site: {efs: {}, mountPath: /opt/site}}
    values: {slurm: {configFiles: {plugstack.conf: required /opt/site/auks.so}}}
slurmdbd with no accounting:
  add: "slurmConf: {AccountingStorageType: accounting_storage/slurmdbd}"
  expect: [mandatory slurm-accounting Controller/slurm]
a limit in gigabytes, far below the derived default:
  add: "partitions: {cpu: {settings: {MaxMemPerCPU: 2}}}"
  expect: [mandatory slurm-job-limits Controller/slurm]
  says: CPUs under MaxMemPerCPU=2
a default that fits once, on a core of two threads:
  add: "slurmConf: {DefMemPerCPU: 8000}"
  expect: [mandatory slurm-job-limits Controller/slurm]
more nodes for each job than the pool has:
  add: "partitions: {cpu: {settings: {MinNodes: 4}}}"
  expect: [mandatory slurm-job-limits Controller/slurm]
a controller's prolog that its image lacks:
  add: "slurmConf: {PrologSlurmctld: /opt/site/start.sh}"
  expect: [mandatory slurm-files StatefulSet/slurm-controller]
a setting that the deployed Slurm has dropped:
  add: "slurmConf: {CacheGroups: 0}"
  expect: [mandatory slurm-values Controller/slurm]
a default of all the machine's memory:
  add: "slurmConf: {DefMemPerNode: 16384}"
  expect: [mandatory slurm-job-limits Controller/slurm]
cgroup plugins with cgroups turned off:
  add: "values: {slurm: {configFiles: {cgroup.conf: CgroupPlugin=disabled}}}"
  expect: [mandatory slurm-starts Controller/slurm]
no cgroups at all:
  add: |
    slurmConf: {ProctrackType: proctrack/linuxproc, TaskPlugin: task/none, PrologFlags: Alloc}
    values: {slurm: {configFiles: {cgroup.conf: CgroupPlugin=disabled}}}
a login that is too old for the controller:
  add: 'login: {image: "registry.example.com/login:23.11.10"}'
  expect: [mandatory slurm-versions Deployment/slurm-login-main]
the worker's image for login:
  add: 'login: {image: "ghcr.io/slinkyproject/slurmd:26.05.3-ubuntu26.04"}'
  expect: [mandatory image-name Deployment/slurm-login-main]
shared storage over each worker's spool:
  add: "storage: {spool: {efs: {}, mountPath: /var/spool}}"
  expect: [advisory slurm-mounts Deployment/slurm-login-main, advisory slurm-mounts NodeSet/slurm-worker-cpu]
a script with Windows' line ends:
  add: 'epilog: "#!/bin/bash\r\nsync\r\n"'
  expect: [mandatory stack-keys Key/epilog]
