// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components;

import dev.slurmstack.components.inputs.Arguments;
import dev.slurmstack.components.inputs.ImagesArgs;
import dev.slurmstack.components.inputs.PlacementArgs;
import dev.slurmstack.components.inputs.PodArgs;
import dev.slurmstack.components.inputs.StackCertManager;
import java.util.List;
import java.util.Map;

/** The arguments of {@link SlinkyOperator}. */
public final class SlinkyOperatorArgs extends Arguments {
    private SlinkyOperatorArgs(Builder builder) {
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

        public SlinkyOperatorArgs build() {
            return new SlinkyOperatorArgs(this);
        }

        /** The cluster. Required. */
        public Builder cluster(EksCluster value) {
            return set("cluster", value);
        }

        /** The cluster. Required. */
        public Builder cluster(ExistingCluster value) {
            return set("cluster", value);
        }

        /** The pools that its pods may run on. It waits for them. */
        public Builder pools(List<NodePool> value) {
            return set("pools", value);
        }

        /** The same as {@link #pools(List)}. */
        public Builder pools(NodePool... values) {
            return set("pools", List.of(values));
        }

        /** Says on which nodes all the service pods may run. With a system pool they run there, and what you give here is added to that. */
        public Builder placement(PlacementArgs value) {
            return set("placement", value);
        }

        /** Settings for Slinky's operator, which creates the Slurm pods. */
        public Builder operator(PodArgs value) {
            return set("operator", value);
        }

        /** Settings for the admission webhook of Slinky's operator. */
        public Builder webhook(PodArgs value) {
            return set("webhook", value);
        }

        /** Whether to install cert-manager, which the operator's webhook needs, or to use the one that an existing cluster has. Default: <code>install</code>. */
        public Builder certManager(StackCertManager value) {
            return set("certManager", value);
        }

        /** Pulls every image from a registry of your own, or with credentials. */
        public Builder images(ImagesArgs value) {
            return set("images", value);
        }

        /** Helm values for the releases that slurmstack installs, by release name, such as <code>slurm</code> or <code>cert-manager</code>. They override all other values of that release. */
        public Builder values(Map<String, Map<String, ?>> value) {
            return set("values", value);
        }

        /** Adds one to {@link #values(Map)}. */
        public Builder values(String name, Map<String, ?> value) {
            return put("values", name, value);
        }
    }
}
