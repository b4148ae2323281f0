# Model-written cases of the rules about Slurm, on the nodes of general.yaml.
slurmParts:
  - &twoGpuWorkers
    replicas: 2
    tolerations: [{key: nvidia.com/gpu, operator: Exists}]
    volumes: [{name: shm, emptyDir: {medium: Memory, sizeLimit: 2Gi}}]
    c: &slurmdWithGpus {name: slurmd, resources: {limits: {nvidia.com/gpu: 2}}, volumeMounts: [{name: shm, mountPath: /dev/shm}]}
  - &stockWorkers
    replicas: 2
    c: {name: slurmd, image: "ghcr.io/slinkyproject/slurmd:26.05.3-ubuntu26.04", resources: {requests: {cpu: 3}}}
cases:
  a static worker with GPUs and no Gres:
    files: {slurm.conf: "GresTypes=gpu\nNodeName=w-[0-1]", gres.conf: AutoDetect=nvidia}
    pods: {StatefulSet/w: *twoGpuWorkers}
    expect: [mandatory slurm-gres StatefulSet/w]
  a dynamic worker finds its own GPUs:
    files: {slurm.conf: GresTypes=gpu, gres.conf: AutoDetect=nvidia}
    pods: {StatefulSet/w: {<<: *twoGpuWorkers, c: {<<: *slurmdWithGpus, args: [-Z]}}}
  a dynamic worker may not search, and its entrypoint may name the Gres:
    files: {slurm.conf: GresTypes=gpu, gres.conf: "Name=gpu File=/dev/nvidia[0-1]"}
    pods: {StatefulSet/w: {<<: *twoGpuWorkers, c: {<<: *slurmdWithGpus, args: [-Z]}}}
    expect: [advisory slurm-gres StatefulSet/w]
  a default above what the node keeps for jobs:
    files: {slurm.conf: "NodeName=n1 RealMemory=8000 MemSpecLimit=500\nPartitionName=DEFAULT DefMemPerNode=7600\nPartitionName=p Nodes=n1"}
    expect: [mandatory slurm-job-limits ConfigMap/slurm]
    says: the 7500 MiB
  one node that is large enough will do:
    files: {slurm.conf: "DefMemPerNode=7600\nNodeName=n1 RealMemory=4000\nNodeName=n2 RealMemory=8000\nPartitionName=p Nodes=ALL"}
  a default time above the limit:
    files: {slurm.conf: "PartitionName=p MaxTime=60 DefaultTime=2:00:00"}
    expect: [advisory slurm-job-limits ConfigMap/slurm]
  a plugin that an unnamed release may still have:
    files: {slurm.conf: SelectType=select/cons_res}
    expect: [advisory slurm-starts ConfigMap/slurm]
  a plugin that the named release has:
    files: {slurm.conf: SelectType=select/cons_res}
    pods: {Deployment/c: {c: {name: slurmctld, image: "slurm:22.05.8"}}}
  a plugin that is filled in at the start:
    files: {slurm.conf: "SchedulerType=${SCHEDULER}"}
  a library that nothing supplies:
    files: {slurm.conf: "NodeName=w-[0-1]", plugstack.conf: "optional a.so\nrequired b.so x=1"}
    pods: {StatefulSet/w: *stockWorkers}
    expect: [advisory spank-libraries StatefulSet/w]
    says: asks for b.so
  an epilog that nothing supplies:
    files: {slurm.conf: "NodeName=w-[0-1]\nEpilog=/opt/site/epilog.sh\nProlog=/bin/true"}
    pods: {StatefulSet/w: *stockWorkers}
    expect: [advisory slurm-files StatefulSet/w]
  images that a kubelet cannot read:
    pods:
      Deployment/capital: {c: {image: "example.com/Team/tool:1"}}
      Deployment/tag: {c: {image: "tool:1+build"}}
      Deployment/digest: {c: {image: "tool@sha256:abc"}}
      Deployment/later: {c: {image: "tool:${TAG}"}}
      Deployment/sound: {c: {image: "Registry.example.com:5000/a__b/c-d.e:V1_rc"}}
    expect:
      - mandatory image-name Deployment/capital
      - mandatory image-name Deployment/tag
      - mandatory image-name Deployment/digest
      - advisory image-name Deployment/later
