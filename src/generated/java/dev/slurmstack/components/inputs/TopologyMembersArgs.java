// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import java.util.List;

/** Arguments that stand inside others. */
public final class TopologyMembersArgs extends Arguments {
    private TopologyMembersArgs(Builder builder) {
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

        public TopologyMembersArgs build() {
            return new TopologyMembersArgs(this);
        }

        /** The Slurm nodes that it holds: hosts of <code>externalNodes</code>, or all the workers of a pool, such as gpu-[0-3]. */
        public Builder nodes(String value) {
            return set("nodes", value);
        }

        /** The pools or entries of <code>externalNodes</code> that it holds whole, whatever their size. */
        public Builder pools(List<String> value) {
            return set("pools", value);
        }

        /** The same as {@link #pools(List)}. */
        public Builder pools(String... values) {
            return set("pools", List.of(values));
        }
    }
}
