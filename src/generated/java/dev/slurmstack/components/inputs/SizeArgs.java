// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

/** Arguments that stand inside others. */
public final class SizeArgs extends Arguments {
    private SizeArgs(Builder builder) {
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

        public SizeArgs build() {
            return new SizeArgs(this);
        }

        /** The fewest nodes that the pool keeps. Default: <code>0</code>. */
        public Builder min(int value) {
            return set("min", value);
        }

        /** The most nodes that the pool may grow to. Required. */
        public Builder max(int value) {
            return set("max", value);
        }

        /** How long a worker is kept after no job needs it. It may be at most 1h. Default: <code>10m</code>. */
        public Builder idle(String value) {
            return set("idle", value);
        }
    }
}
