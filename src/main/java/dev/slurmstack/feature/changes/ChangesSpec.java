package dev.slurmstack.feature.changes;

import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.PoolSpec;
import java.time.Duration;
import java.util.Optional;

/** How a change to a pool treats running jobs. */
public record ChangesSpec(
        @Key(
                "How long a job may delay a change after its worker has been drained. The job is then requeued, or cancelled if it cannot be. Default: the change waits until the job ends.")
        Optional<Duration> deadline,

        @Key(
                value = "How many workers of a pool are drained at the same time. Default: a quarter of the pool.",
                min = 1,
                max = PoolSpec.MOST_NODES)
        Optional<Integer> atOnce) {}
