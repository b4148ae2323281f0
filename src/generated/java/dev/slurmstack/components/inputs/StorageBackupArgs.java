// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

/** Arguments that stand inside others. */
public final class StorageBackupArgs extends Arguments {
    private StorageBackupArgs(Builder builder) {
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

        public StorageBackupArgs build() {
            return new StorageBackupArgs(this);
        }

        /** How many days each backup is kept. Default: <code>35</code>. */
        public Builder keepDays(int value) {
            return set("keepDays", value);
        }
    }
}
