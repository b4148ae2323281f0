// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import java.util.Map;

/** Arguments that stand inside others. */
public final class PodAmountsArgs extends Arguments {
    private PodAmountsArgs(Builder builder) {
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

        public PodAmountsArgs build() {
            return new PodAmountsArgs(this);
        }

        /** What the scheduler sets aside for the container, by resource name. */
        public Builder requests(Map<String, String> value) {
            return set("requests", value);
        }

        /** Adds one to {@link #requests(Map)}. */
        public Builder requests(String name, String value) {
            return put("requests", name, value);
        }

        /** The most that the container may use, by resource name. */
        public Builder limits(Map<String, String> value) {
            return set("limits", value);
        }

        /** Adds one to {@link #limits(Map)}. */
        public Builder limits(String name, String value) {
            return put("limits", name, value);
        }
    }
}
