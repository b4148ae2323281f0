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

        /** Derives the layout, either from the pools and their zones or from the labels that nodes get at launch. Give one of <code>source</code>, <code>switches</code> and <code>blocks</code>. */
        public Builder source(TopologySource value) {
            return set("source", value);
        }

        /** Whether <code>source</code> gives a tree of switches or blocks. Default: a tree, unless you give <code>blockSizes</code>. */
        public Builder type(TopologyType value) {
            return set("type", value);
        }

        /** With <code>source: nodeLabels</code>, the keys of the node labels that name each layer of the network, top layer first. Default: the labels that EKS sets for each instance family. */
        public Builder labels(List<String> value) {
            return set("labels", value);
        }

        /** The same as {@link #labels(List)}. */
        public Builder labels(String... values) {
            return set("labels", List.of(values));
        }

        /** A tree that you write yourself, as switches by name. */
        public Builder switches(Map<String, TopologySwitchArgs> value) {
            return set("switches", value);
        }

        /** Adds one to {@link #switches(Map)}. */
        public Builder switches(String name, TopologySwitchArgs value) {
            return put("switches", name, value);
        }

        /** Blocks that you write yourself, by name. */
        public Builder blocks(Map<String, TopologyMembersArgs> value) {
            return set("blocks", value);
        }

        /** Adds one to {@link #blocks(Map)}. */
        public Builder blocks(String name, TopologyMembersArgs value) {
            return put("blocks", name, value);
        }

        /** The value of Slurm's BlockSizes setting. It is required for blocks from <code>nodeLabels</code>. Default: the size of the smallest block. */
        public Builder blockSizes(List<Integer> value) {
            return set("blockSizes", value);
        }

        /** The same as {@link #blockSizes(List)}. */
        public Builder blockSizes(Integer... values) {
            return set("blockSizes", List.of(values));
        }

        /** How many seconds a starting worker waits to learn its place in the topology. After that its init container fails and is tried again. Default: <code>300</code>. */
        public Builder waitSeconds(int value) {
            return set("waitSeconds", value);
        }
    }
}
