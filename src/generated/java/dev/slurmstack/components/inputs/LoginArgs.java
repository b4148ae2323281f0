// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import java.util.List;
import java.util.Map;

/** Arguments that stand inside others. */
public final class LoginArgs extends Arguments {
    private LoginArgs(Builder builder) {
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

        public LoginArgs build() {
            return new LoginArgs(this);
        }

        /** The number of login pods. Default: <code>1</code>. */
        public Builder replicas(int value) {
            return set("replicas", value);
        }

        /** Puts a load balancer in front of SSH, open only to these address ranges. Default: SSH is reachable only inside the cluster. */
        public Builder allowedCidrs(List<String> value) {
            return set("allowedCidrs", value);
        }

        /** The same as {@link #allowedCidrs(List)}. */
        public Builder allowedCidrs(String... values) {
            return set("allowedCidrs", List.of(values));
        }

        /** On EKS, the load balancer that <code>allowedCidrs</code> makes: a Network Load Balancer that is <code>public</code> or <code>internal</code> to the VPC, or a public Classic one. It cannot change while it exists. Default: <code>classic</code>. */
        public Builder loadBalancer(LoginLoadBalancer value) {
            return set("loadBalancer", value);
        }

        /** A script that runs as root before sshd. If it fails, the pod fails. Editing it restarts the pod. */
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
