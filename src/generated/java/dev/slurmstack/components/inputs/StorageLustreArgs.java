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

        /** 1200Gi, or a multiple of 2400Gi. It can grow, and cannot shrink. Required without <code>id</code>. */
        public Builder size(String value) {
            return set("size", value);
        }

        /** Its zone. Traffic from other zones is charged. Default: the first of <code>eks.zones</code>. */
        public Builder zone(String value) {
            return set("zone", value);
        }

        /** MB/s for each TiB: 125, 250, 500 or 1000. Default: <code>250</code>. */
        public Builder throughput(int value) {
            return set("throughput", value);
        }

        /** A bucket whose objects appear as its files. Unless that is <code>readOnly</code>, new, changed and deleted files reach the bucket too. */
        public Builder s3(StorageBucketArgs value) {
            return set("s3", value);
        }

        /** One that exists in <code>eks.vpc</code>. It is never changed or deleted. */
        public Builder id(String value) {
            return set("id", value);
        }

        /** One that exists in <code>eks.vpc</code>. It is never changed or deleted. */
        public Builder id(Output<String> value) {
            return set("id", value);
        }

        /** One that exists: its mount name, as the FSx console shows it. */
        public Builder mountName(String value) {
            return set("mountName", value);
        }

        /** One that exists: its mount name, as the FSx console shows it. */
        public Builder mountName(Output<String> value) {
            return set("mountName", value);
        }

        /** One that exists: its security group, which is then opened to the nodes. */
        public Builder securityGroup(String value) {
            return set("securityGroup", value);
        }

        /** One that exists: its security group, which is then opened to the nodes. */
        public Builder securityGroup(Output<String> value) {
            return set("securityGroup", value);
        }
    }
}
