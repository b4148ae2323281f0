// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import java.util.List;
import java.util.Map;

/** Arguments that stand inside others. */
public final class TopologyArgs extends Arguments {
    private TopologyArgs(Builder builder) {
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

        public TopologyArgs build() {
            return new TopologyArgs(this);
        }

        /** Derive the layout from pools and zones, or from labels that nodes get at launch. Give this, <code>switches</code> or <code>blocks</code>. */
        public Builder source(TopologySource value) {
            return set("source", value);
        }

        /** With <code>source</code>: a tree of switches, or blocks. Default: tree, unless <code>blockSizes</code> is given. */
        public Builder type(TopologyType value) {
            return set("type", value);
        }

        /** With <code>source: nodeLabels</code>: label keys from the top of the network down. Default: EKS's network layers for each instance family. */
        public Builder labels(List<String> value) {
            return set("labels", value);
        }

        /** The same as {@link #labels(List)}. */
        public Builder labels(String... values) {
            return set("labels", List.of(values));
        }

        /** A tree, written out. */
        public Builder switches(Map<String, TopologySwitchArgs> value) {
            return set("switches", value);
        }

        /** Adds one to {@link #switches(Map)}. */
        public Builder switches(String name, TopologySwitchArgs value) {
            return put("switches", name, value);
        }

        /** Blocks, written out. */
        public Builder blocks(Map<String, TopologyMembersArgs> value) {
            return set("blocks", value);
        }

        /** Adds one to {@link #blocks(Map)}. */
        public Builder blocks(String name, TopologyMembersArgs value) {
            return put("blocks", name, value);
        }

        /** Slurm's BlockSizes. Default: the size of the smallest block. Required for blocks from <code>nodeLabels</code>. */
        public Builder blockSizes(List<Integer> value) {
            return set("blockSizes", value);
        }

        /** The same as {@link #blockSizes(List)}. */
        public Builder blockSizes(Integer... values) {
            return set("blockSizes", List.of(values));
        }

        /** How many seconds a worker waits to learn its place before its init container fails and is retried. Default: <code>300</code>. */
        public Builder waitSeconds(int value) {
            return set("waitSeconds", value);
        }
    }
}
