package dev.slurmstack.policy.model;

import java.util.OptionalInt;

/**
 * Something that makes pods.
 *
 * @param replicas how many run at once; empty for one on each node that it reaches
 */
public record Workload(Item item, OptionalInt replicas, Pod pod) {
    /** {@code Kind/name}. */
    public String ref() {
        return item.object().ref();
    }

    public String namespace() {
        return item.object().namespace();
    }

    public Origin origin() {
        return item.origin();
    }

    public boolean isDaemon() {
        return replicas.isEmpty();
    }
}
