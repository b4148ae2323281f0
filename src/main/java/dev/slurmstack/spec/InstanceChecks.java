package dev.slurmstack.spec;

import dev.slurmstack.eks.InstanceType;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Checks what an EKS pool asks of its instances: EFA, disks and capacity.
 *
 * @param now empty where the date must not matter
 */
record InstanceChecks(String path, PoolSpec pool, EksSpec eks, Optional<Instant> now, Mistakes mistakes) {
    /** EKS empties a block's group this long before the block ends. */
    private static final Duration SCALE_DOWN = Duration.ofMinutes(40);

    void run() {
        pool.instanceType().ifPresent(this::checkType);
        mistakes.addIf(pool.efa() && !pool.isWorker(), path + ".efa", "is for a worker pool. Remove it.");
        mistakes.addIf(
                pool.localScratch().isPresent() && !pool.isWorker(),
                path + ".localScratch",
                "is for a worker pool. Remove it.");
        pool.amiRelease()
                .ifPresent(release -> mistakes.addIf(
                        !eks.version().isEmpty() && !release.startsWith(eks.version() + "."),
                        path + ".amiRelease",
                        release + " is not for Kubernetes " + eks.version() + ". Change the two together."));
        if (mistakes.isWhole(path + ".capacity")) {
            checkCapacity(pool.capacity());
        }
    }

    private void checkType(InstanceType type) {
        CapacitySpec capacity = pool.capacity();
        mistakes.addIf(
                pool.efa() && type.efas() == 0,
                path + ".efa",
                type.name() + " has no EFA. Remove this, or choose a larger size.");
        mistakes.addIf(
                pool.localScratch().isPresent() && type.localDiskGb() == 0,
                path + ".localScratch",
                type.name() + " has no local disk. Remove this, or choose a type that has one.");
        mistakes.addIf(
                capacity.spot() && !type.usageClasses().contains("spot"),
                path + ".capacity",
                type.name() + " is not sold as spot. Use onDemand.");
        mistakes.addIf(
                capacity.block().isPresent() && !type.usageClasses().contains("capacity-block"),
                path + ".capacity.block",
                type.name()
                        + " is not sold in Capacity Blocks. For an On-Demand Capacity Reservation, use `reservation`.");
    }

    private void checkCapacity(CapacitySpec capacity) {
        String key = path + ".capacity";
        long kinds = Stream.of(
                        capacity.onDemand(),
                        capacity.spot(),
                        capacity.reservation().isPresent(),
                        capacity.block().isPresent())
                .filter(given -> given)
                .count();
        mistakes.addIf(kinds > 1, key, "takes one of onDemand, spot, reservation and block. Keep one.");
        mistakes.addIf(
                capacity.target().isPresent() && pool.zone().isEmpty(),
                path + ".zone",
                "is required, because reserved capacity lies in one zone. Add the reservation's.");
        mistakes.addIf(
                capacity.placementGroup().isPresent() && capacity.reservation().isEmpty(),
                key + ".placementGroup",
                capacity.block().isPresent()
                        ? "a Capacity Block cannot be in a placement group. Remove it."
                        : "is for a `reservation`. Remove it: an EFA pool gets its own.");
        if (capacity.block().isEmpty()) {
            Stream.of("start", "end")
                    .forEach(date -> mistakes.addIf(
                            mistakes.isWritten(key + "." + date), key + "." + date, "is for a `block`. Remove it."));
        } else if (capacity.start().isPresent()
                && capacity.end()
                        .filter(end -> !end.isAfter(capacity.start().get()))
                        .isPresent()) {
            mistakes.add(key + ".end", "is not after `start`. Correct one.");
        } else if (pool.size() > 0 && now.isPresent()) {
            capacity.start()
                    .filter(now.get()::isBefore)
                    .ifPresent(start -> mistakes.add(
                            path + ".size",
                            "the Capacity Block starts at " + start
                                    + ", and no node can launch before that. Use 0 until then."));
            capacity.end()
                    .map(end -> end.minus(SCALE_DOWN))
                    .filter(last -> !now.get().isBefore(last))
                    .ifPresent(last -> mistakes.add(
                            path + ".size",
                            "the Capacity Block ends at " + capacity.end().get() + ", and EKS removes its nodes from "
                                    + last + ". Use 0, or name a new block."));
        }
    }
}
