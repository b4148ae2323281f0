// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

/** Arguments that stand inside others. */
public final class ExternalNodesDevicesArgs extends Arguments {
    private ExternalNodesDevicesArgs(Builder builder) {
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

        public ExternalNodesDevicesArgs build() {
            return new ExternalNodesDevicesArgs(this);
        }

        /** The maker of the accelerators. Required. */
        public Builder vendor(AcceleratorVendor value) {
            return set("vendor", value);
        }

        /** How many accelerators each host has. Required. */
        public Builder count(int value) {
            return set("count", value);
        }
    }
}
