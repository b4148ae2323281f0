package dev.slurmstack.diff;

import dev.slurmstack.spec.StackSpec;

/** A feature that knows what its changes mean. Whatever it does not claim is reported with an unknown effect. */
public interface Explains {
    default void explain(Changes changes) {}

    /** Whether the picture cannot know a worker's place in the topology before its node exists. */
    default boolean placesNodesAtLaunch(StackSpec spec) {
        return false;
    }
}
