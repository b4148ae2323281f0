// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components;

import dev.slurmstack.components.inputs.Arguments;
import dev.slurmstack.components.inputs.TolerationArgs;
import java.util.List;
import java.util.Map;

/** The arguments of {@link ChartRelease}. */
public final class ChartReleaseArgs extends Arguments {
    private ChartReleaseArgs(Builder builder) {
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

        public ChartReleaseArgs build() {
            return new ChartReleaseArgs(this);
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

        /** The operator. It waits for it, and on EKS so for DNS and the EBS driver. */
        public Builder operator(SlinkyOperator value) {
            return set("slinky", value);
        }

        /** Slurm. It waits for it. Required for a release in the namespace that Slurm creates. */
        public Builder slurm(SlurmCluster value) {
            return set("slurm", value);
        }

        /** The release's name. Default: the component's name. */
        public Builder name(String value) {
            return set("name", value);
        }

        /** A path from the stack file that starts with <code>.</code> or <code>/</code>, an <code>oci://</code> address, or a name in <code>repository</code>. Required. */
        public Builder chart(String value) {
            return set("chart", value);
        }

        /** The URL of the chart's repository. */
        public Builder repository(String value) {
            return set("repository", value);
        }

        /** The chart's version. Default: the newest. */
        public Builder version(String value) {
            return set("version", value);
        }

        /** Where it is installed. The namespace is created if it is missing, and never deleted. Default: Slurm's. */
        public Builder namespace(String value) {
            return set("namespace", value);
        }

        /** The dotted paths in its values that get the services' <code>tolerations</code>, <code>nodeSelector</code> and <code>affinity</code>. "" is the top level, and [] is none. Default: each pod is placed for you. */
        public Builder placementPaths(List<String> value) {
            return set("placementPaths", value);
        }

        /** The same as {@link #placementPaths(List)}. */
        public Builder placementPaths(String... values) {
            return set("placementPaths", List.of(values));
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

        /** Its values, merged last. */
        public Builder values(Map<String, ?> value) {
            return set("values", value);
        }
    }
}
