// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import com.pulumi.core.Output;

/** Arguments that stand inside others. */
public final class ExistingArgs extends Arguments {
    private ExistingArgs(Builder builder) {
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

        public ExistingArgs build() {
            return new ExistingArgs(this);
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
