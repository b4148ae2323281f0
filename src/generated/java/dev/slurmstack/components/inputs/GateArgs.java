// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import java.util.List;

/** Arguments that stand inside others. */
public final class GateArgs extends Arguments {
    private GateArgs(Builder builder) {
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

        public GateArgs build() {
            return new GateArgs(this);
        }

        /** More <code>sbatch</code> options for the test jobs, such as --qos=normal, if your cluster refuses plain jobs on purpose. <code>verify</code> uses them too. */
        public Builder jobOptions(List<String> value) {
            return set("jobOptions", value);
        }

        /** The same as {@link #jobOptions(List)}. */
        public Builder jobOptions(String... values) {
            return set("jobOptions", List.of(values));
        }

        /** The partitions in which <code>pulumi up</code> runs no test job, and for which it starts no worker. */
        public Builder skipPartitions(List<String> value) {
            return set("skipPartitions", value);
        }

        /** The same as {@link #skipPartitions(List)}. */
        public Builder skipPartitions(String... values) {
            return set("skipPartitions", List.of(values));
        }
    }
}
