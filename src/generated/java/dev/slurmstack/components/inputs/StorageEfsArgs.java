// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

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

        /** How throughput is paid for. Default: <code>elastic</code>. */
        public Builder throughput(StorageThroughput value) {
            return set("throughput", value);
        }
    }
}
