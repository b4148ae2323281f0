package dev.slurmstack.diff;

import dev.slurmstack.data.Words;
import dev.slurmstack.kube.PoolNodes;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Pool;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Changes on EKS whose two versions are each sound, but where what exists stands in the way of what is wanted. */
record ConflictChanges(Side before, Side after, Changes changes) {
    void find() {
        if (before.plan().eks().isPresent()) {
            findStrandedVolumes();
            after.plan().pools().forEach(next -> before.plan().pools().forEach(old -> findTaken(old, next)));
        }
    }

    /** The controller's volume lies in the zone where it first ran, which may be any that had a node for it. */
    private void findStrandedVolumes() {
        Predicate<PoolNodes> some = nodes -> nodes.size() > 0;
        Predicate<PoolNodes> inEachZone = nodes -> nodes.size() >= nodes.zones().size();
        Set<String> lost = new TreeSet<>();
        for (Predicate<PoolNodes> counts : List.of(some, inEachZone)) {
            Set<String> kept = serviceZones(after, counts);
            serviceZones(before, counts).stream()
                    .filter(zone -> !kept.contains(zone))
                    .forEach(lost::add);
        }
        if (!lost.isEmpty()) {
            changes.add(
                    Effect.REFUSED,
                    "PersistentVolumeClaim/" + Names.STATE_CLAIM,
                    "may have no node left in " + Words.some(lost, " or "),
                    "An EBS volume cannot leave its zone. If this one or MariaDB's lies there, its pod stays Pending. Look with: kubectl describe pv");
        }
    }

    private static Set<String> serviceZones(Side side, Predicate<PoolNodes> counts) {
        return side.plan().pools().stream()
                .filter(Pool::hostsServices)
                .map(Pool::nodes)
                .filter(counts)
                .flatMap(nodes -> nodes.zones().stream())
                .collect(Collectors.toSet());
    }

    /** Pulumi creates what is new before it deletes what is old. */
    private void findTaken(Pool old, Pool next) {
        String key = "pools." + next.name();
        boolean same = old.name().equals(next.name());
        old.spec()
                .subnet()
                .ifPresent(
                        range -> next.spec()
                                .subnet()
                                .filter(wanted -> wanted.overlaps(range)
                                        && !(same
                                                && wanted.equals(range)
                                                && old.nodes()
                                                        .zones()
                                                        .equals(next.nodes().zones())))
                                .ifPresent(
                                        wanted -> changes.add(
                                                Effect.REFUSED,
                                                key + ".subnet",
                                                wanted + " overlaps the present subnet of pool " + old.name(),
                                                "The new subnet is created while the old one exists, and AWS refuses that. Choose a new range.")));
        Optional<String> target = next.spec().capacity().target();
        boolean vacated = !same
                && old.nodes().size() > 0
                && old.spec().capacity().target().equals(target)
                && !holds(after, old.name(), target);
        if (target.isPresent() && vacated && next.nodes().size() > 0 && !holds(before, next.name(), target)) {
            changes.add(
                    Effect.REFUSED,
                    key + ".capacity",
                    "needs " + target.get() + " while pool " + old.name() + " still holds it",
                    "The new group is created before the old one is deleted, and fails unless there is room for both. First set the old pool's size to 0.");
        }
    }

    private static boolean holds(Side side, String pool, Optional<String> target) {
        return side.pools().containsKey(pool)
                && side.pools().get(pool).spec().capacity().target().equals(target);
    }
}
