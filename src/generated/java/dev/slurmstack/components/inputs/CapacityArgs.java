// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

import com.pulumi.core.Output;

/** Arguments that stand inside others. */
public final class CapacityArgs extends Arguments {
    private CapacityArgs(Builder builder) {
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

        public CapacityArgs build() {
            return new CapacityArgs(this);
        }

        /** Uses On-Demand instances. This is the default. */
        public Builder onDemand(boolean value) {
            return set("onDemand", value);
        }

        /** Uses Spot instances, which AWS may take back with two minutes' notice. */
        public Builder spot(boolean value) {
            return set("spot", value);
        }

        /** The id of an On-Demand Capacity Reservation to launch the nodes in. */
        public Builder reservation(String value) {
            return set("reservation", value);
        }

        /** The id of an On-Demand Capacity Reservation to launch the nodes in. */
        public Builder reservation(Output<String> value) {
            return set("reservation", value);
        }

        /** The name of the reservation's placement group, if it is in one. */
        public Builder placementGroup(String value) {
            return set("placementGroup", value);
        }

        /** The name of the reservation's placement group, if it is in one. */
        public Builder placementGroup(Output<String> value) {
            return set("placementGroup", value);
        }

        /** The id of a Capacity Block to launch the nodes in. */
        public Builder block(String value) {
            return set("block", value);
        }

        /** The id of a Capacity Block to launch the nodes in. */
        public Builder block(Output<String> value) {
            return set("block", value);
        }

        /** When the block starts, such as 2027-01-04T11:30:00Z. A date alone means 11:30 UTC. The pool has no node before then. */
        public Builder start(String value) {
            return set("start", value);
        }

        /** When the block ends. EKS empties the pool 40 minutes earlier, and Slurm starts no job that would run past that. */
        public Builder end(String value) {
            return set("end", value);
        }
    }
}
