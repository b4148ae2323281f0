// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import java.util.List;

/** Arguments that stand inside others. */
public final class TopologySwitchArgs extends Arguments {
    private TopologySwitchArgs(Builder builder) {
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

        public TopologySwitchArgs build() {
            return new TopologySwitchArgs(this);
        }

        /** The switches directly below this one. */
        public Builder switches(List<String> value) {
            return set("switches", value);
        }

        /** The same as {@link #switches(List)}. */
        public Builder switches(String... values) {
            return set("switches", List.of(values));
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
