// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import java.util.List;

/** Arguments that stand inside others. */
public final class AccountArgs extends Arguments {
    private AccountArgs(Builder builder) {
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

        public AccountArgs build() {
            return new AccountArgs(this);
        }

        /** The account that this one belongs to. Default: none. */
        public Builder parent(String value) {
            return set("parent", value);
        }

        /** The account's fair share, relative to the other accounts that have the same parent. Default: 1. */
        public Builder share(int value) {
            return set("share", value);
        }

        /** The most accelerators of each kind that the account's jobs may hold at once. */
        public Builder maxGpus(int value) {
            return set("maxGpus", value);
        }

        /** The most CPUs that the account's jobs may hold at once. */
        public Builder maxCpus(int value) {
            return set("maxCpus", value);
        }

        /** The most jobs that the account may run at once. */
        public Builder maxJobs(int value) {
            return set("maxJobs", value);
        }

        /** The QOS that the account's jobs may ask for. A job that names none gets the first. Default: the parent's list, or <code>normal</code>. */
        public Builder qos(List<String> value) {
            return set("qos", value);
        }

        /** The same as {@link #qos(List)}. */
        public Builder qos(String... values) {
            return set("qos", List.of(values));
        }
    }
}
