package dev.slurmstack.feature.changes;

import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.PoolSpec;
import java.time.Duration;
import java.util.Optional;

/** How a change to a pool treats running jobs. */
public record ChangesSpec(
        @Key(
                "How long a drained worker's jobs may hold up a change. They are then requeued, or else cancelled. Default: until they end.")
        Optional<Duration> deadline,

        @Key(
                value = "How many workers of a pool are drained together. Default: a quarter of them.",
                min = 1,
                max = PoolSpec.MOST_NODES)
        Optional<Integer> atOnce) {}
