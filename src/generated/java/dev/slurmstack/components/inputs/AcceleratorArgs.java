// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

/** Arguments that stand inside others. */
public final class AcceleratorArgs extends Arguments {
    private AcceleratorArgs(Builder builder) {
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

        public AcceleratorArgs build() {
            return new AcceleratorArgs(this);
        }

        /** The maker of the accelerators. Required. */
        public Builder vendor(AcceleratorVendor value) {
            return set("vendor", value);
        }

        /** The resource name under which the device plugin offers them. Default: the vendor's usual one, such as nvidia.com/gpu. */
        public Builder resource(String value) {
            return set("resource", value);
        }
    }
}
