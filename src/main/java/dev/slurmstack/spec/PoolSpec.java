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
                value = "A system pool runs the services and no job; a worker pool runs one slurmd on each node.",
                orElse = "worker")
        Role role,

        @Key(
                value = "The number of nodes, or a range within which the pool follows the queue.",
                name = "size",
                max = PoolSpec.MOST_NODES)
        SizeSpec range,

        @Key(
                value =
                        "EKS: the EC2 type, or several of one shape. It decides the AMI, the taint, the device plugin, the workers' resources and their GRES.",
                name = "instanceType",
                orOne = true)
        List<InstanceType> instanceTypes,

        @Key(
                value =
                        "EKS: the nodes' Kubernetes version, up to three behind the control plane's. Default: `eks.version`.",
                form = Form.VERSION)
        Optional<String> version,

        @Key(
                value =
                        "EKS: the zone. Default: the first of `eks.zones` for workers, and all of them for a system pool.",
                form = Form.ZONE)
        Optional<String> zone,

        @Key("EKS: the root disk. Default: 50Gi, or 200Gi with accelerators.")
        Optional<Quantity> diskSize,

        @Key("EKS: give the nodes every EFA interface of their type, and the workers all of them.")
        boolean efa,

        @Key(value = "EKS: how the instances are bought. `spot` and `onDemand` may be written alone.", orElse = "{}")
        CapacitySpec capacity,

        @Key(
                value =
                        "EKS: the AMI's release. Default: the newest, whenever the group is created or its nodes are replaced.",
                form = Form.AMI_RELEASE)
        Optional<String> amiRelease,

        @Key(
                "EKS: a subnet for this pool alone, outside `eks.cidr`, for when its zone's is too small. It is added to the VPC.")
        Optional<Cidr> subnet,

        @Key(
                value =
                        "EKS: join the instance's NVMe disks into one, and mount it here on the workers. It is emptied when a worker restarts.",
                form = Form.PATH)
        Optional<String> localScratch,

        @Key("EKS: labels to add. Existing cluster: labels that the nodes have, by which pods select them.")
        Map<String, String> labels,

        @Key("As `key=value:Effect`. EKS: taints to add. Existing cluster: every taint that the nodes have.")
        List<Taint> taints,

        @Key(
                value =
                        "Existing cluster: what each node offers to pods. `cpu` and `memory` are required; `pods` defaults to 110 and `ephemeral-storage` to 100Gi.",
                form = Form.RESOURCE)
        Map<String, Quantity> allocatable,

        @Key(
                value =
                        "Existing cluster: the CPUs of each machine, as `nproc` counts them. Default: the `cpu` of `allocatable`, rounded up.",
                min = 1,
                max = 65000)
        Optional<Integer> cpus,

        @Key("Existing cluster: the accelerators that jobs may ask for.")
        Optional<AcceleratorSpec> accelerator,

        @Key(
                value = "Existing cluster: how many of each RDMA device a worker takes, by its name in `allocatable`.",
                form = Form.RESOURCE,
                min = 1)
        Map<String, Integer> rdma,

        @Key(
                value =
                        "Existing cluster: the Multus networks that a worker joins, as `name`, `namespace/name` or either with `@interface`.",
                form = Form.NETWORK)
        List<String> networks,

        @Key(
                value =
                        "The `cpu` and `memory` that a worker leaves on its node for pods that the stack does not know. Default: 100m and 256Mi on EKS; 1 and 2Gi on an existing cluster.",
                form = Form.RESOURCE)
        Map<String, Quantity> headroom,

        @Key(
                value = "Runs as root on each worker before slurmd. A failure fails the pod, and an edit restarts it.",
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
