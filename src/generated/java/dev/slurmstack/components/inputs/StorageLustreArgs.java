// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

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

        /** 1200Gi, or a multiple of 2400Gi. It can grow, and cannot shrink. Required. */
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
    }
}
