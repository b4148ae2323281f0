// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import com.pulumi.core.Output;

/** Arguments that stand inside others. */
public final class StorageBucketArgs extends Arguments {
    private StorageBucketArgs(Builder builder) {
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

        public StorageBucketArgs build() {
            return new StorageBucketArgs(this);
        }

        /** The name of the bucket, or <code>bucket/folder</code>. The bucket is never deleted. Required. */
        public Builder bucket(String value) {
            return set("bucket", value);
        }

        /** The name of the bucket, or <code>bucket/folder</code>. The bucket is never deleted. Required. */
        public Builder bucket(Output<String> value) {
            return set("bucket", value);
        }

        /** Forbids writing to the bucket. */
        public Builder readOnly(boolean value) {
            return set("readOnly", value);
        }
    }
}
