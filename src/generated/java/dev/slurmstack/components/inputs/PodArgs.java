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
    }
}
