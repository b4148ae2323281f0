// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import com.pulumi.core.Output;
import java.util.List;

/** Arguments that stand inside others. */
public final class AccessArgs extends Arguments {
    private AccessArgs(Builder builder) {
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

        public AccessArgs build() {
            return new AccessArgs(this);
        }

        /** The S3 buckets that the role may use. */
        public Builder s3(AccessS3Args value) {
            return set("s3", value);
        }

        /** The ARNs of at most 10 IAM policies to attach to the role. */
        public Builder policies(List<String> value) {
            return set("policies", value);
        }

        /** The same as {@link #policies(List)}. */
        public Builder policies(String... values) {
            return set("policies", List.of(values));
        }

        /** Adds one to {@link #policies(List)}. The name is any that you like, and names its resources. */
        public Builder policies(String name, Output<String> value) {
            return add("policies", name, value);
        }
    }
}
