// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import com.pulumi.core.Output;

/** Arguments that stand inside others. */
public final class StorageEfsArgs extends Arguments {
    private StorageEfsArgs(Builder builder) {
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

        public StorageEfsArgs build() {
            return new StorageEfsArgs(this);
        }

        /** The throughput mode of EFS. Default: <code>elastic</code>. */
        public Builder throughput(StorageThroughput value) {
            return set("throughput", value);
        }

        /** The id of an existing EFS file system to use in place of a new one. It must be in <code>eks.vpc</code> and have a mount target in each zone. It is never changed or deleted. */
        public Builder id(String value) {
            return set("id", value);
        }

        /** The id of an existing EFS file system to use in place of a new one. It must be in <code>eks.vpc</code> and have a mount target in each zone. It is never changed or deleted. */
        public Builder id(Output<String> value) {
            return set("id", value);
        }

        /** With <code>id</code>, the file system's security group. A rule is added to it that admits the nodes. */
        public Builder securityGroup(String value) {
            return set("securityGroup", value);
        }

        /** With <code>id</code>, the file system's security group. A rule is added to it that admits the nodes. */
        public Builder securityGroup(Output<String> value) {
            return set("securityGroup", value);
        }
    }
}
