package dev.slurmstack.spec;

import dev.slurmstack.eks.InstanceType;
import dev.slurmstack.eks.ManagedNodes;
import dev.slurmstack.eks.NetworkCard;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Checks what an EKS pool asks of its instances: their types, EFA, disks, version and capacity. */
record InstanceChecks(String path, PoolSpec pool, EksSpec eks, Mistakes mistakes) {
    private static final int MOST_TYPES = 20;
    private static final int MOST_VERSIONS_BEHIND = 3;

    void run() {
        pool.instanceTypes().forEach(this::checkType);
        checkAlike(pool.instanceTypes());
        String version = pool.version().orElse(eks.version());
        if (!version.isEmpty() && !eks.version().isEmpty()) {
            int behind = EksSpec.minorOf(eks.version()) - EksSpec.minorOf(version);
            mistakes.addIf(
                    behind < 0 || behind > MOST_VERSIONS_BEHIND,
                    path + ".version",
                    "a node may be up to three versions behind its control plane, which has " + eks.version()
                            + ", and never ahead. Change one.");
        }
        mistakes.addIf(
                pool.range().scales() && pool.size() > ManagedNodes.MOST_THAT_SCALE,
                path + ".size.max",
                "is more than the " + ManagedNodes.MOST_THAT_SCALE
                        + " nodes of one EKS node group. Use two pools, and one partition of both.");
        mistakes.addIf(pool.efa() && !pool.isWorker(), path + ".efa", "is for a worker pool. Remove it.");
        mistakes.addIf(
                pool.localScratch().isPresent() && !pool.isWorker(),
                path + ".localScratch",
                "is for a worker pool. Remove it.");
        pool.amiRelease()
                .ifPresent(release -> mistakes.addIf(
                        !version.isEmpty() && !release.startsWith(version + "."),
                        path + ".amiRelease",
                        release + " is not for Kubernetes " + version + ". Change the two together."));
        if (mistakes.isWhole(path + ".capacity")) {
            checkCapacity(pool.capacity());
        }
    }

    /** One AMI, one launch template and one kind of worker serve them all. */
    private void checkAlike(List<InstanceType> types) {
        String key = path + ".instanceType";
        mistakes.addIf(
                types.size() > MOST_TYPES,
                key,
                "has more than the " + MOST_TYPES + " types that EKS takes. Remove some.");
        mistakes.addIf(types.stream().distinct().count() < types.size(), key, "names a type twice. Remove one.");
        mistakes.addIf(
                types.size() > 1 && pool.capacity().target().isPresent(),
                key,
                "reserved capacity is of one type. Name only that.");
        Map<String, Function<InstanceType, Object>> shape = new TreeMap<>(Map.of(
                "architecture",
                InstanceType::arm,
                "vCPUs",
                InstanceType::vcpus,
                "accelerators",
                type -> List.of(type.maker(), type.accelerators()),
                "EFA interfaces",
                type -> pool.efa() ? NetworkCard.withEfa(type) : List.of()));
        types.stream()
                .skip(1)
                .limit(MOST_TYPES)
                .forEach(other -> shape.forEach((what, of) -> mistakes.addIf(
                        !of.apply(other).equals(of.apply(types.get(0))),
                        key,
                        other.name() + " differs from " + types.get(0).name() + " in its " + what
                                + ". Give it a pool of its own.")));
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
        }
    }
}
