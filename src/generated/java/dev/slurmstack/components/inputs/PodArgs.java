// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import java.util.List;
import java.util.Map;

/** Arguments that stand inside others. */
public final class PodArgs extends Arguments {
    private PodArgs(Builder builder) {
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

        public PodArgs build() {
            return new PodArgs(this);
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
    }
}
