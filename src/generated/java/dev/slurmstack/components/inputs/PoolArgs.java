// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import java.util.List;
import java.util.Map;

/** Arguments that stand inside others. */
public final class PoolArgs extends Arguments {
    private PoolArgs(Builder builder) {
        super(builder);
    }

    public static Builder builder() {
        return new Builder();
    }

    /** The component checks the values, and reports every bad one at once. */
    public static final class Builder extends Arguments.Builder<Builder> {
        private Builder() {}

        @Override
        protected Builder self() {
            return this;
        }

        public PoolArgs build() {
            return new PoolArgs(this);
        }

        /** A <code>worker</code> pool runs jobs, with one worker on each node. A <code>system</code> pool runs the service pods and no jobs. Default: <code>worker</code>. */
        public Builder role(PoolRole value) {
            return set("role", value);
        }

        /** The number of nodes. Give <code>min</code> and <code>max</code> instead for a pool that grows and shrinks with the job queue. Required. */
        public Builder size(int value) {
            return set("size", value);
        }

        /** The number of nodes. Give <code>min</code> and <code>max</code> instead for a pool that grows and shrinks with the job queue. Required. */
        public Builder size(SizeArgs value) {
            return set("size", value);
        }

        /** EKS only. The EC2 instance type, or a list of types with the same architecture, vCPUs and accelerators. The AMI, the taint, the device plugin and the workers' resources follow from it. */
        public Builder instanceType(String value) {
            return set("instanceType", value);
        }

        /** EKS only. The EC2 instance type, or a list of types with the same architecture, vCPUs and accelerators. The AMI, the taint, the device plugin and the workers' resources follow from it. */
        public Builder instanceType(List<String> value) {
            return set("instanceType", value);
        }

        /** EKS only. The Kubernetes version of the nodes, which may be up to three minor versions behind the control plane's. Default: <code>eks.version</code>. */
        public Builder version(String value) {
            return set("version", value);
        }

        /** EKS only. The zone of the nodes. Default: the first of <code>eks.zones</code> for a worker pool, and all of them for a system pool. */
        public Builder zone(String value) {
            return set("zone", value);
        }

        /** EKS only. The size of each node's root disk. Default: 50Gi, or 200Gi with accelerators. */
        public Builder diskSize(String value) {
            return set("diskSize", value);
        }

        /** EKS only. Attaches every Elastic Fabric Adapter (EFA) interface that the instance type has, and gives them all to the worker. */
        public Builder efa(boolean value) {
            return set("efa", value);
        }

        /** EKS only. How the instances are bought. You may write just <code>spot</code> or <code>onDemand</code> as its value. */
        public Builder capacity(CapacityArgs value) {
            return set("capacity", value);
        }

        /** EKS only. The release of the EKS AMI that the nodes run. Default: the newest, whenever the node group is created or its nodes are replaced. */
        public Builder amiRelease(String value) {
            return set("amiRelease", value);
        }

        /** EKS only. The address range of a new subnet for this pool alone, for when the subnet of its zone is too small. It must lie outside <code>eks.cidr</code>, and is added to the VPC. */
        public Builder subnet(String value) {
            return set("subnet", value);
        }

        /** EKS only. Joins the instance's NVMe disks into one, and mounts it at this path on the worker. It is emptied when the worker restarts. */
        public Builder localScratch(String value) {
            return set("localScratch", value);
        }

        /** On EKS, labels to add to the nodes. On an existing cluster, labels that the nodes already have, by which pods select the pool. */
        public Builder labels(Map<String, String> value) {
            return set("labels", value);
        }

        /** Adds one to {@link #labels(Map)}. */
        public Builder labels(String name, String value) {
            return put("labels", name, value);
        }

        /** On EKS, taints to add to the nodes. On an existing cluster, every taint that the nodes already have. */
        public Builder taints(List<String> value) {
            return set("taints", value);
        }

        /** The same as {@link #taints(List)}. */
        public Builder taints(String... values) {
            return set("taints", List.of(values));
        }

        /** Existing cluster only. What each node offers to pods, as <code>kubectl describe node</code> shows it. <code>cpu</code> and <code>memory</code> are required. <code>pods</code> defaults to 110, and <code>ephemeral-storage</code> to 100Gi. */
        public Builder allocatable(Map<String, String> value) {
            return set("allocatable", value);
        }

        /** Adds one to {@link #allocatable(Map)}. */
        public Builder allocatable(String name, String value) {
            return put("allocatable", name, value);
        }

        /** Existing cluster only. The number of CPUs in each machine, as <code>nproc</code> counts them. Default: the <code>cpu</code> of <code>allocatable</code>, rounded up. */
        public Builder cpus(int value) {
            return set("cpus", value);
        }

        /** Existing cluster only. The accelerators that jobs may ask for. Their number comes from <code>allocatable</code>. */
        public Builder accelerator(AcceleratorArgs value) {
            return set("accelerator", value);
        }

        /** Existing cluster only. How many of each RDMA device a worker takes, by the device's name in <code>allocatable</code>. */
        public Builder rdma(Map<String, Integer> value) {
            return set("rdma", value);
        }

        /** Adds one to {@link #rdma(Map)}. */
        public Builder rdma(String name, int value) {
            return put("rdma", name, value);
        }

        /** Existing cluster only. The Multus networks that each worker joins. Write each as <code>name</code> or <code>namespace/name</code>, with <code>@interface</code> after it to name the interface. */
        public Builder networks(List<String> value) {
            return set("networks", value);
        }

        /** The same as {@link #networks(List)}. */
        public Builder networks(String... values) {
            return set("networks", List.of(values));
        }

        /** The <code>cpu</code> and <code>memory</code> that a worker leaves free on its node, for pods that are not in the stack. Default: 100m and 256Mi on EKS, and 1 and 2Gi on an existing cluster. */
        public Builder headroom(Map<String, String> value) {
            return set("headroom", value);
        }

        /** Adds one to {@link #headroom(Map)}. */
        public Builder headroom(String name, String value) {
            return put("headroom", name, value);
        }

        /** A script that runs as root on each worker before slurmd. If it fails, the pod fails. Editing it restarts the workers. */
        public Builder initScript(String value) {
            return set("initScript", value);
        }

        /** The size of /dev/shm. What is stored there counts against the pod's memory limit. Default: the container runtime's 64Mi. */
        public Builder shmSize(String value) {
            return set("shmSize", value);
        }

        /** PersistentVolumeClaims of yours to mount. They must be in <code>existing.namespace</code>, and are never created or deleted. */
        public Builder existingDataClaims(List<DataClaimArgs> value) {
            return set("existingDataClaims", value);
        }

        /** The same as {@link #existingDataClaims(List)}. */
        public Builder existingDataClaims(DataClaimArgs... values) {
            return set("existingDataClaims", List.of(values));
        }

        /** EKS only. Gives the jobs and shells in these pods an IAM role, so that they need no AWS keys. */
        public Builder access(AccessArgs value) {
            return set("access", value);
        }

        /** The image of the main container, with a tag or a digest. Default: Slinky's image, at the version that slurmstack pins. */
        public Builder image(String value) {
            return set("image", value);
        }

        /** The requests and limits of the main container. Each one that you give overrides the one that slurmstack works out. */
        public Builder resources(PodAmountsArgs value) {
            return set("resources", value);
        }

        /** The taints that the pods tolerate, in addition to those that slurmstack works out. */
        public Builder tolerations(List<TolerationArgs> value) {
            return set("tolerations", value);
        }

        /** The same as {@link #tolerations(List)}. */
        public Builder tolerations(TolerationArgs... values) {
            return set("tolerations", List.of(values));
        }

        /** The labels that a node must have to run the pods. */
        public Builder nodeSelector(Map<String, String> value) {
            return set("nodeSelector", value);
        }

        /** Adds one to {@link #nodeSelector(Map)}. */
        public Builder nodeSelector(String name, String value) {
            return put("nodeSelector", name, value);
        }

        /** The pods' <code>affinity</code>, as in a Kubernetes pod spec. */
        public Builder affinity(Map<String, ?> value) {
            return set("affinity", value);
        }

        /** Helm values for the section of Slinky's chart that describes these pods. They override the values that slurmstack sets there. */
        public Builder values(Map<String, ?> value) {
            return set("values", value);
        }

        /** Kubernetes containers that run to completion before the daemon starts. */
        public Builder initContainers(List<Map<String, ?>> value) {
            return set("initContainers", value);
        }

        /** The same as {@link #initContainers(List)}. */
        @SafeVarargs
        @SuppressWarnings("varargs")
        public final Builder initContainers(Map<String, ?>... values) {
            return set("initContainers", List.of(values));
        }

        /** Kubernetes containers that run beside the daemon. */
        public Builder sidecars(List<Map<String, ?>> value) {
            return set("sidecars", value);
        }

        /** The same as {@link #sidecars(List)}. */
        @SafeVarargs
        @SuppressWarnings("varargs")
        public final Builder sidecars(Map<String, ?>... values) {
            return set("sidecars", List.of(values));
        }

        /** More Kubernetes volumes for the pod. */
        public Builder volumes(List<Map<String, ?>> value) {
            return set("volumes", value);
        }

        /** The same as {@link #volumes(List)}. */
        @SafeVarargs
        @SuppressWarnings("varargs")
        public final Builder volumes(Map<String, ?>... values) {
            return set("volumes", List.of(values));
        }

        /** More volume mounts for the daemon's container. */
        public Builder volumeMounts(List<Map<String, ?>> value) {
            return set("volumeMounts", value);
        }

        /** The same as {@link #volumeMounts(List)}. */
        @SafeVarargs
        @SuppressWarnings("varargs")
        public final Builder volumeMounts(Map<String, ?>... values) {
            return set("volumeMounts", List.of(values));
        }
    }
}
