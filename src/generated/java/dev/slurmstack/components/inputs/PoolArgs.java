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

        /** A system pool runs the services and no job; a worker pool runs one slurmd on each node. Default: <code>worker</code>. */
        public Builder role(PoolRole value) {
            return set("role", value);
        }

        /** The number of nodes, or a range within which the pool follows the queue. Required. */
        public Builder size(int value) {
            return set("size", value);
        }

        /** The number of nodes, or a range within which the pool follows the queue. Required. */
        public Builder size(SizeArgs value) {
            return set("size", value);
        }

        /** EKS: the EC2 type, or several of one shape. It decides the AMI, the taint, the device plugin, the workers' resources and their GRES. */
        public Builder instanceType(String value) {
            return set("instanceType", value);
        }

        /** EKS: the EC2 type, or several of one shape. It decides the AMI, the taint, the device plugin, the workers' resources and their GRES. */
        public Builder instanceType(List<String> value) {
            return set("instanceType", value);
        }

        /** EKS: the nodes' Kubernetes version, up to three behind the control plane's. Default: <code>eks.version</code>. */
        public Builder version(String value) {
            return set("version", value);
        }

        /** EKS: the zone. Default: the first of <code>eks.zones</code> for workers, and all of them for a system pool. */
        public Builder zone(String value) {
            return set("zone", value);
        }

        /** EKS: the root disk. Default: 50Gi, or 200Gi with accelerators. */
        public Builder diskSize(String value) {
            return set("diskSize", value);
        }

        /** EKS: give the nodes every EFA interface of their type, and the workers all of them. */
        public Builder efa(boolean value) {
            return set("efa", value);
        }

        /** EKS: how the instances are bought. <code>spot</code> and <code>onDemand</code> may be written alone. */
        public Builder capacity(CapacityArgs value) {
            return set("capacity", value);
        }

        /** EKS: the AMI's release. Default: the newest, whenever the group is created or its nodes are replaced. */
        public Builder amiRelease(String value) {
            return set("amiRelease", value);
        }

        /** EKS: a subnet for this pool alone, outside <code>eks.cidr</code>, for when its zone's is too small. It is added to the VPC. */
        public Builder subnet(String value) {
            return set("subnet", value);
        }

        /** EKS: join the instance's NVMe disks into one, and mount it here on the workers. It is emptied when a worker restarts. */
        public Builder localScratch(String value) {
            return set("localScratch", value);
        }

        /** EKS: labels to add. Existing cluster: labels that the nodes have, by which pods select them. */
        public Builder labels(Map<String, String> value) {
            return set("labels", value);
        }

        /** Adds one to {@link #labels(Map)}. */
        public Builder labels(String name, String value) {
            return put("labels", name, value);
        }

        /** As <code>key=value:Effect</code>. EKS: taints to add. Existing cluster: every taint that the nodes have. */
        public Builder taints(List<String> value) {
            return set("taints", value);
        }

        /** The same as {@link #taints(List)}. */
        public Builder taints(String... values) {
            return set("taints", List.of(values));
        }

        /** Existing cluster: what each node offers to pods. <code>cpu</code> and <code>memory</code> are required; <code>pods</code> defaults to 110 and <code>ephemeral-storage</code> to 100Gi. */
        public Builder allocatable(Map<String, String> value) {
            return set("allocatable", value);
        }

        /** Adds one to {@link #allocatable(Map)}. */
        public Builder allocatable(String name, String value) {
            return put("allocatable", name, value);
        }

        /** Existing cluster: the CPUs of each machine, as <code>nproc</code> counts them. Default: the <code>cpu</code> of <code>allocatable</code>, rounded up. */
        public Builder cpus(int value) {
            return set("cpus", value);
        }

        /** Existing cluster: the accelerators that jobs may ask for. */
        public Builder accelerator(AcceleratorArgs value) {
            return set("accelerator", value);
        }

        /** Existing cluster: how many of each RDMA device a worker takes, by its name in <code>allocatable</code>. */
        public Builder rdma(Map<String, Integer> value) {
            return set("rdma", value);
        }

        /** Adds one to {@link #rdma(Map)}. */
        public Builder rdma(String name, int value) {
            return put("rdma", name, value);
        }

        /** Existing cluster: the Multus networks that a worker joins, as <code>name</code>, <code>namespace/name</code> or either with <code>@interface</code>. */
        public Builder networks(List<String> value) {
            return set("networks", value);
        }

        /** The same as {@link #networks(List)}. */
        public Builder networks(String... values) {
            return set("networks", List.of(values));
        }

        /** The <code>cpu</code> and <code>memory</code> that a worker leaves on its node for pods that the stack does not know. Default: 100m and 256Mi on EKS; 1 and 2Gi on an existing cluster. */
        public Builder headroom(Map<String, String> value) {
            return set("headroom", value);
        }

        /** Adds one to {@link #headroom(Map)}. */
        public Builder headroom(String name, String value) {
            return put("headroom", name, value);
        }

        /** Runs as root on each worker before slurmd. A failure fails the pod, and an edit restarts it. */
        public Builder initScript(String value) {
            return set("initScript", value);
        }

        /** The size of /dev/shm. It counts against the memory limit. Default: the runtime's 64Mi. */
        public Builder shmSize(String value) {
            return set("shmSize", value);
        }

        /** Claims that exist in <code>existing.namespace</code>. They are never created or deleted. */
        public Builder existingDataClaims(List<DataClaimArgs> value) {
            return set("existingDataClaims", value);
        }

        /** The same as {@link #existingDataClaims(List)}. */
        public Builder existingDataClaims(DataClaimArgs... values) {
            return set("existingDataClaims", List.of(values));
        }

        /** EKS: an IAM role for the jobs and shells here, which needs no keys. */
        public Builder access(AccessArgs value) {
            return set("access", value);
        }

        /** The main container's image, with a tag or a digest. Default: the pinned stock image. */
        public Builder image(String value) {
            return set("image", value);
        }

        /** The main container's requests and limits, over those that are derived. */
        public Builder resources(PodAmountsArgs value) {
            return set("resources", value);
        }

        /** Taints to tolerate, beside those that are derived. */
        public Builder tolerations(List<TolerationArgs> value) {
            return set("tolerations", value);
        }

        /** The same as {@link #tolerations(List)}. */
        public Builder tolerations(TolerationArgs... values) {
            return set("tolerations", List.of(values));
        }

        /** Labels that a node must have. */
        public Builder nodeSelector(Map<String, String> value) {
            return set("nodeSelector", value);
        }

        /** Adds one to {@link #nodeSelector(Map)}. */
        public Builder nodeSelector(String name, String value) {
            return put("nodeSelector", name, value);
        }

        /** A pod's <code>affinity</code>, as Kubernetes takes it. */
        public Builder affinity(Map<String, ?> value) {
            return set("affinity", value);
        }

        /** Raw chart values for this role, merged last. */
        public Builder values(Map<String, ?> value) {
            return set("values", value);
        }

        /** Containers that run to their end before the daemon starts. */
        public Builder initContainers(List<Map<String, ?>> value) {
            return set("initContainers", value);
        }

        /** The same as {@link #initContainers(List)}. */
        @SafeVarargs
        @SuppressWarnings("varargs")
        public final Builder initContainers(Map<String, ?>... values) {
            return set("initContainers", List.of(values));
        }

        /** Containers that run beside the daemon. */
        public Builder sidecars(List<Map<String, ?>> value) {
            return set("sidecars", value);
        }

        /** The same as {@link #sidecars(List)}. */
        @SafeVarargs
        @SuppressWarnings("varargs")
        public final Builder sidecars(Map<String, ?>... values) {
            return set("sidecars", List.of(values));
        }

        /** More volumes for the pod. */
        public Builder volumes(List<Map<String, ?>> value) {
            return set("volumes", value);
        }

        /** The same as {@link #volumes(List)}. */
        @SafeVarargs
        @SuppressWarnings("varargs")
        public final Builder volumes(Map<String, ?>... values) {
            return set("volumes", List.of(values));
        }

        /** More mounts for the daemon's container. */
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
