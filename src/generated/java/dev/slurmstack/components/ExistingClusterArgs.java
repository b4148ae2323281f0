// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components;

import com.pulumi.core.Output;
import dev.slurmstack.components.inputs.Arguments;

/** The arguments of {@link ExistingCluster}. */
public final class ExistingClusterArgs extends Arguments {
    private ExistingClusterArgs(Builder builder) {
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

        public ExistingClusterArgs build() {
            return new ExistingClusterArgs(this);
        }

        /** The stack's name, which is also Slurm's for the cluster. Default: the component's name. */
        public Builder name(String value) {
            return set("name", value);
        }

        /** Pulumi refuses to delete or replace the cluster, file systems, database, controller state and keys, and <code>diff</code> fails on a change that disrupts. */
        public Builder protect(boolean value) {
            return set("protect", value);
        }

        /** The kubeconfig context that reaches it. */
        public Builder context(String value) {
            return set("context", value);
        }

        /** The text of a kubeconfig that reaches it. */
        public Builder kubeconfig(String value) {
            return set("kubeconfig", value);
        }

        /** The text of a kubeconfig that reaches it. */
        public Builder kubeconfig(Output<String> value) {
            return set("kubeconfig", value);
        }

        /** A namespace that exists, for Slurm. It is never created or deleted. Default: we create <code>slurm-&lt;name&gt;</code>. */
        public Builder namespace(String value) {
            return set("namespace", value);
        }

        /** A StorageClass that exists, for the controller's state. Default: the cluster's default class. */
        public Builder storageClass(String value) {
            return set("storageClass", value);
        }

        /** A StorageClass that exists, for the controller's state. Default: the cluster's default class. */
        public Builder storageClass(Output<String> value) {
            return set("storageClass", value);
        }

        /** Whether its API server runs the ExtendedResourceToleration admission plugin. */
        public Builder extendedResourceToleration(boolean value) {
            return set("extendedResourceToleration", value);
        }
    }
}
