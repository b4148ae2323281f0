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

        /** Makes Pulumi refuse to delete or replace the cluster, the file systems, the database, the controller's state and Slurm's keys. It also makes <code>slurmstack diff</code> fail on a disruptive change. */
        public Builder protect(boolean value) {
            return set("protect", value);
        }

        /** The kubeconfig context that reaches the cluster. */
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

        /** A namespace of yours to run Slurm in. It is never created or deleted. Default: a new namespace, <code>slurm-&lt;name&gt;</code>. */
        public Builder namespace(String value) {
            return set("namespace", value);
        }

        /** A StorageClass of yours, for the volume that holds the controller's state. Default: the cluster's default class. */
        public Builder storageClass(String value) {
            return set("storageClass", value);
        }

        /** A StorageClass of yours, for the volume that holds the controller's state. Default: the cluster's default class. */
        public Builder storageClass(Output<String> value) {
            return set("storageClass", value);
        }

        /** Set this if the cluster's API server runs the ExtendedResourceToleration admission plugin. The checks then count the tolerations that it adds. */
        public Builder extendedResourceToleration(boolean value) {
            return set("extendedResourceToleration", value);
        }
    }
}
