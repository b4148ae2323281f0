// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import java.util.List;

/** Arguments that stand inside others. */
public final class ExternalNodesArgs extends Arguments {
    private ExternalNodesArgs(Builder builder) {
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

        public ExternalNodesArgs build() {
            return new ExternalNodesArgs(this);
        }

        /** The names of the hosts, such as cn[001-016]. Required. */
        public Builder names(String value) {
            return set("names", value);
        }

        /** The number of CPUs in each host, as <code>slurmd -C</code> counts them. Required. */
        public Builder cpus(int value) {
            return set("cpus", value);
        }

        /** The memory of each host. If it is more than <code>slurmd -C</code> finds, Slurm drains the host. Required. */
        public Builder memory(String value) {
            return set("memory", value);
        }

        /** The accelerators in each host. */
        public Builder accelerator(ExternalNodesDevicesArgs value) {
            return set("accelerator", value);
        }

        /** The addresses of the hosts, in the order of <code>names</code>. Without them, each name must resolve inside the pods. */
        public Builder addresses(List<String> value) {
            return set("addresses", value);
        }

        /** The same as {@link #addresses(List)}. */
        public Builder addresses(String... values) {
            return set("addresses", List.of(values));
        }

        /** Makes the hosts read their cgroup settings from /etc/slurmstack/cgroup-local.conf, and not use those of the pods. That file is in the stack's output <code>joinBundle</code>. Put it on every host before you set this. */
        public Builder ownCgroupConf(boolean value) {
            return set("ownCgroupConf", value);
        }
    }
}
