// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import com.pulumi.core.Output;

/** Arguments that stand inside others. */
public final class DataClaimArgs extends Arguments {
    private DataClaimArgs(Builder builder) {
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

        public DataClaimArgs build() {
            return new DataClaimArgs(this);
        }

        /** The name of the claim. Required. */
        public Builder name(String value) {
            return set("name", value);
        }

        /** The name of the claim. Required. */
        public Builder name(Output<String> value) {
            return set("name", value);
        }

        /** The path at which it is mounted. Required. */
        public Builder mountPath(String value) {
            return set("mountPath", value);
        }

        /** Mounts it read-only. */
        public Builder readOnly(boolean value) {
            return set("readOnly", value);
        }
    }
}
