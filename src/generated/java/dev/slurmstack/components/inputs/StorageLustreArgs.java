// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import com.pulumi.core.Output;

/** Arguments that stand inside others. */
public final class StorageLustreArgs extends Arguments {
    private StorageLustreArgs(Builder builder) {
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

        public StorageLustreArgs build() {
            return new StorageLustreArgs(this);
        }

        /** The capacity, which is 1200Gi or a multiple of 2400Gi. It can grow but cannot shrink. It is required unless you give <code>id</code>. */
        public Builder size(String value) {
            return set("size", value);
        }

        /** The zone of the file system. AWS charges for traffic from other zones. Default: the first of <code>eks.zones</code>. */
        public Builder zone(String value) {
            return set("zone", value);
        }

        /** The throughput in MB/s for each TiB of capacity: 125, 250, 500 or 1000. Default: <code>250</code>. */
        public Builder throughput(int value) {
            return set("throughput", value);
        }

        /** Links a bucket, whose objects then appear as files. Unless the link is <code>readOnly</code>, creating, changing or deleting a file does the same in the bucket. */
        public Builder s3(StorageBucketArgs value) {
            return set("s3", value);
        }

        /** The id of an existing Lustre file system to use in place of a new one. It must be in <code>eks.vpc</code>. It is never changed or deleted. */
        public Builder id(String value) {
            return set("id", value);
        }

        /** The id of an existing Lustre file system to use in place of a new one. It must be in <code>eks.vpc</code>. It is never changed or deleted. */
        public Builder id(Output<String> value) {
            return set("id", value);
        }

        /** With <code>id</code>, the file system's mount name, as the FSx console shows it. */
        public Builder mountName(String value) {
            return set("mountName", value);
        }

        /** With <code>id</code>, the file system's mount name, as the FSx console shows it. */
        public Builder mountName(Output<String> value) {
            return set("mountName", value);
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
