// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import java.util.List;
import java.util.Map;

/** Arguments that stand inside others. */
public final class PartitionArgs extends Arguments {
    private PartitionArgs(Builder builder) {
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

        public PartitionArgs build() {
            return new PartitionArgs(this);
        }

        /** The pools and entries of <code>externalNodes</code> whose nodes are in the partition. Default: the one with the partition's name. */
        public Builder pools(List<String> value) {
            return set("pools", value);
        }

        /** The same as {@link #pools(List)}. */
        public Builder pools(String... values) {
            return set("pools", List.of(values));
        }

        /** Sends jobs that name no partition to this one. Default: they go to the first pool without accelerators. */
        public Builder isDefault(boolean value) {
            return set("default", value);
        }

        /** The longest that a job may run, such as 12:00:00 or 2-00:00:00. */
        public Builder maxTime(String value) {
            return set("maxTime", value);
        }

        /** The time limit of a job that does not ask for one. */
        public Builder defaultTime(String value) {
            return set("defaultTime", value);
        }

        /** The most nodes that one job may have. With this set, Slurm 26.05.3 never starts a job that has more tasks than this number, unless the job is submitted with <code>sbatch --nodes</code>. */
        public Builder maxNodes(int value) {
            return set("maxNodes", value);
        }

        /** The only accounts that may use the partition. It needs <code>accounting</code>. */
        public Builder allowAccounts(List<String> value) {
            return set("allowAccounts", value);
        }

        /** The same as {@link #allowAccounts(List)}. */
        public Builder allowAccounts(String... values) {
            return set("allowAccounts", List.of(values));
        }

        /** Other partition settings of slurm.conf, such as PriorityTier. */
        public Builder settings(Map<String, String> value) {
            return set("settings", value);
        }

        /** Adds one to {@link #settings(Map)}. */
        public Builder settings(String name, String value) {
            return put("settings", name, value);
        }
    }
}
