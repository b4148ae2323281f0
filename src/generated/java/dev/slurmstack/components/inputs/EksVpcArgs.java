// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import com.pulumi.core.Output;
import java.util.Map;

/** Arguments that stand inside others. */
public final class EksVpcArgs extends Arguments {
    private EksVpcArgs(Builder builder) {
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

        public EksVpcArgs build() {
            return new EksVpcArgs(this);
        }

        /** The id of the VPC. Required. */
        public Builder id(String value) {
            return set("id", value);
        }

        /** The id of the VPC. Required. */
        public Builder id(Output<String> value) {
            return set("id", value);
        }

        /** The id of a private subnet for each zone that the stack uses, by zone. Each needs a route to the internet. */
        public Builder subnets(Map<String, String> value) {
            return set("subnets", value);
        }

        /** Adds one to {@link #subnets(Map)}. */
        public Builder subnets(String name, String value) {
            return put("subnets", name, value);
        }

        /** Adds one to {@link #subnets(Map)}. */
        public Builder subnets(String name, Output<String> value) {
            return put("subnets", name, value);
        }
    }
}
