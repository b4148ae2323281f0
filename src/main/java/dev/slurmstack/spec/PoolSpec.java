package dev.slurmstack.spec;

import dev.slurmstack.eks.Cidr;
import dev.slurmstack.eks.InstanceType;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Taint;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Nodes that are alike. */
public record PoolSpec(
        @Key(
                value =
                        "A `worker` pool runs jobs, with one worker on each node. A `system` pool runs the service pods and no jobs.",
                orElse = "worker")
        Role role,

        @Key(
                value =
                        "The number of nodes. Give `min` and `max` instead for a pool that grows and shrinks with the job queue.",
                name = "size",
                max = PoolSpec.MOST_NODES)
        SizeSpec range,

        @Key(
                value =
                        "EKS only. The EC2 instance type, or a list of types with the same architecture, vCPUs and accelerators. The AMI, the taint, the device plugin and the workers' resources follow from it.",
                name = "instanceType",
                orOne = true)
        List<InstanceType> instanceTypes,

        @Key(
                value =
                        "EKS only. The Kubernetes version of the nodes, which may be up to three minor versions behind the control plane's. Default: `eks.version`.",
                form = Form.VERSION)
        Optional<String> version,

        @Key(
                value =
                        "EKS only. The zone of the nodes. Default: the first of `eks.zones` for a worker pool, and all of them for a system pool.",
                form = Form.ZONE)
        Optional<String> zone,

        @Key("EKS only. The size of each node's root disk. Default: 50Gi, or 200Gi with accelerators.")
        Optional<Quantity> diskSize,

        @Key(
                "EKS only. Attaches every Elastic Fabric Adapter (EFA) interface that the instance type has, and gives them all to the worker.")
        boolean efa,

        @Key(
                value = "EKS only. How the instances are bought. You may write just `spot` or `onDemand` as its value.",
                orElse = "{}")
        CapacitySpec capacity,

        @Key(
                value =
                        "EKS only. The release of the EKS AMI that the nodes run. Default: the newest, whenever the node group is created or its nodes are replaced.",
                form = Form.AMI_RELEASE)
        Optional<String> amiRelease,

        @Key(
                "EKS only. The address range of a new subnet for this pool alone, for when the subnet of its zone is too small. It must lie outside `eks.cidr`, and is added to the VPC.")
        Optional<Cidr> subnet,

        @Key(
                value =
                        "EKS only. Joins the instance's NVMe disks into one, and mounts it at this path on the worker. It is emptied when the worker restarts.",
                form = Form.PATH)
        Optional<String> localScratch,

        @Key(
                "On EKS, labels to add to the nodes. On an existing cluster, labels that the nodes already have, by which pods select the pool.")
        Map<String, String> labels,

        @Key("On EKS, taints to add to the nodes. On an existing cluster, every taint that the nodes already have.")
        List<Taint> taints,

        @Key(
                value =
                        "Existing cluster only. What each node offers to pods, as `kubectl describe node` shows it. `cpu` and `memory` are required. `pods` defaults to 110, and `ephemeral-storage` to 100Gi.",
                form = Form.RESOURCE)
        Map<String, Quantity> allocatable,

        @Key(
                value =
                        "Existing cluster only. The number of CPUs in each machine, as `nproc` counts them. Default: the `cpu` of `allocatable`, rounded up.",
                min = 1,
                max = 65000)
        Optional<Integer> cpus,

        @Key("Existing cluster only. The accelerators that jobs may ask for. Their number comes from `allocatable`.")
        Optional<AcceleratorSpec> accelerator,

        @Key(
                value =
                        "Existing cluster only. How many of each RDMA device a worker takes, by the device's name in `allocatable`.",
                form = Form.RESOURCE,
                min = 1)
        Map<String, Integer> rdma,

        @Key(
                value =
                        "Existing cluster only. The Multus networks that each worker joins. Write each as `name` or `namespace/name`, with `@interface` after it to name the interface.",
                form = Form.NETWORK)
        List<String> networks,

        @Key(
                value =
                        "The `cpu` and `memory` that a worker leaves free on its node, for pods that are not in the stack. Default: 100m and 256Mi on EKS, and 1 and 2Gi on an existing cluster.",
                form = Form.RESOURCE)
        Map<String, Quantity> headroom,

        @Key(
                value =
                        "A script that runs as root on each worker before slurmd. If it fails, the pod fails. Editing it restarts the workers.",
                holds = Key.Holds.TEXT)
        Optional<String> initScript,

        @Inline DataSpec data,
        @Inline PodKeys pod,
        @Inline AdditionsSpec additions) {
    public static final int MOST_NODES = 4096;

    public enum Role {
        WORKER,
        SYSTEM
    }

    public boolean isWorker() {
        return role == Role.WORKER;
    }

    /** The most nodes that it has. */
    public int size() {
        return range.max();
    }

    /** The first type. The others differ from it in nothing that counts but memory. */
    public Optional<InstanceType> instanceType() {
        return instanceTypes.stream().findFirst();
    }
}
