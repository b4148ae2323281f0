package dev.slurmstack.policy.schedule;

import dev.slurmstack.policy.model.Workload;

/**
 * Why some of a workload's pods would stay Pending.
 *
 * @param detail a sentence for the user
 */
public record Trouble(Workload workload, Kind kind, String detail) {
    public enum Kind {
        /** No node that it reaches has the resources for one pod. */
        RESOURCES,
        /** Host ports, affinity or spread keep one pod off every node that it reaches. */
        TIES,
        /** Its affinity names pods of a namespace that we cannot see. */
        UNSEEN_TIES,
        /** There is a place for some pods, and in no order for all. */
        PACKING,
        /** All fit in some orders, and not in others. */
        ORDER,
        /** It needs a pool that is at size zero. */
        EMPTY_POOL,
        /** The search gave up. */
        UNDECIDED
    }
}
