package dev.slurmstack.spec;

import java.time.Duration;

/** How many nodes a pool has. One number stands for a {@code min} and a {@code max} that are equal. */
public record SizeSpec(
        @Key(value = "The fewest nodes.", orElse = "0", max = PoolSpec.MOST_NODES)
        int min,

        @Key(value = "The most nodes.", max = PoolSpec.MOST_NODES)
        int max,

        @Key(value = "How long a worker that no job needs is kept, up to 1h.", orElse = "10m")
        Duration idle) {
    public boolean scales() {
        return min < max;
    }

    @Override
    public String toString() {
        return scales() ? min + " to " + max : Integer.toString(max);
    }
}
