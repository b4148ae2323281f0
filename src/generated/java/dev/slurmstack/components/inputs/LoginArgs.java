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

        /** Put a load balancer before SSH, open to these ranges alone. Default: reachable inside the cluster only. */
        public Builder allowedCidrs(List<String> value) {
            return set("allowedCidrs", value);
        }

        /** The same as {@link #allowedCidrs(List)}. */
        public Builder allowedCidrs(String... values) {
            return set("allowedCidrs", List.of(values));
        }

        /** Runs as root before sshd. A failure fails the pod, and an edit restarts it. */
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
