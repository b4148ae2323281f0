// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

/** Arguments that stand inside others. */
public final class ChangesArgs extends Arguments {
    private ChangesArgs(Builder builder) {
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

        public ChangesArgs build() {
            return new ChangesArgs(this);
        }

        /** How long a drained worker's jobs may hold up a change. They are then requeued, or else cancelled. Default: until they end. */
        public Builder deadline(String value) {
            return set("deadline", value);
        }

        /** How many workers of a pool are drained together. Default: a quarter of them. */
        public Builder atOnce(int value) {
            return set("atOnce", value);
        }
    }
}
