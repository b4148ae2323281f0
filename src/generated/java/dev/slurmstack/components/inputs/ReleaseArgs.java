// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import java.util.List;
import java.util.Map;

/** Arguments that stand inside others. */
public final class ReleaseArgs extends Arguments {
    private ReleaseArgs(Builder builder) {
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

        public ReleaseArgs build() {
            return new ReleaseArgs(this);
        }

        /** The chart: a name in <code>repository</code>, an <code>oci://</code> address, or a path that starts with <code>.</code> or <code>/</code>. A relative path starts at the stack file's folder. Required. */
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

        /** The namespace in which the chart is installed. It is created if it is missing, and never deleted. Default: Slurm's namespace. */
        public Builder namespace(String value) {
            return set("namespace", value);
        }

        /** Chooses by hand where in the chart's values the <code>tolerations</code>, <code>nodeSelector</code> and <code>affinity</code> of the service pods are written. Each item is a dotted path, and "" is the top level. An empty list writes them nowhere. Default: slurmstack finds the paths by rendering the chart. */
        public Builder placementPaths(List<String> value) {
            return set("placementPaths", value);
        }

        /** The same as {@link #placementPaths(List)}. */
        public Builder placementPaths(String... values) {
            return set("placementPaths", List.of(values));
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

        /** The chart's Helm values. They override any that slurmstack sets. */
        public Builder values(Map<String, ?> value) {
            return set("values", value);
        }
    }
}
