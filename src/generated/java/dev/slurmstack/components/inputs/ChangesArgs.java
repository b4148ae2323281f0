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

        /** How long a job may delay a change after its worker has been drained. The job is then requeued, or cancelled if it cannot be. Default: the change waits until the job ends. */
        public Builder deadline(String value) {
            return set("deadline", value);
        }

        /** How many workers of a pool are drained at the same time. Default: a quarter of the pool. */
        public Builder atOnce(int value) {
            return set("atOnce", value);
        }
    }
}
