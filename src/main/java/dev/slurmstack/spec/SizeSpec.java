package dev.slurmstack.spec;

import java.time.Duration;

/** How many nodes a pool has. One number stands for a {@code min} and a {@code max} that are equal. */
public record SizeSpec(
        @Key(value = "The fewest nodes that the pool keeps.", orElse = "0", max = PoolSpec.MOST_NODES)
        int min,

        @Key(value = "The most nodes that the pool may grow to.", max = PoolSpec.MOST_NODES)
        int max,

        @Key(value = "How long a worker is kept after no job needs it. It may be at most 1h.", orElse = "10m")
        Duration idle) {
    public boolean scales() {
        return min < max;
    }

    @Override
    public String toString() {
        return scales() ? min + " to " + max : Integer.toString(max);
    }
}
