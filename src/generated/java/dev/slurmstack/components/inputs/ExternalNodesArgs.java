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

        /** Their host names, such as cn[001-016]. Hosts and pods need two-way routing, without NAT. Required. */
        public Builder names(String value) {
            return set("names", value);
        }

        /** The CPUs of each, as <code>slurmd -C</code> counts them. Required. */
        public Builder cpus(int value) {
            return set("cpus", value);
        }

        /** The memory of each: no more than <code>slurmd -C</code> finds, or Slurm drains the host. Required. */
        public Builder memory(String value) {
            return set("memory", value);
        }

        /** The accelerators of each. */
        public Builder accelerator(ExternalNodesDevicesArgs value) {
            return set("accelerator", value);
        }

        /** Their addresses, in the order of <code>names</code>. Default: each name must resolve inside the pods. */
        public Builder addresses(List<String> value) {
            return set("addresses", value);
        }

        /** The same as {@link #addresses(List)}. */
        public Builder addresses(String... values) {
            return set("addresses", List.of(values));
        }

        /** Each host has the join bundle's /etc/slurmstack/cgroup-local.conf, and reads its cgroup plugin from there. Put the file on the hosts before you set this. */
        public Builder ownCgroupConf(boolean value) {
            return set("ownCgroupConf", value);
        }
    }
}
