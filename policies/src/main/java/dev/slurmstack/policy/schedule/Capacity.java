package dev.slurmstack.policy.schedule;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Upper bounds on how many pods can be placed. A demand above one fits in no order. */
record Capacity(Board board) {
    /** At most so many pods, for this reason. */
    record Bound(long pods, String reason) {}

    /** Units that cannot all be placed, and why. */
    record Conflict(List<Unit> units, String reason) {}

    /** Of one unit's pods on one node. */
    int onNode(Unit unit, int node) {
        int room = board.barrier(unit, node).isPresent() ? 0 : board.room(unit, node);
        for (Tally tally : unit.avoids) {
            if (room > 1 && unit.feeds.contains(tally) && tally.domain(node) != NodeIndex.NO_DOMAIN) {
                return 1;
            }
        }
        return room;
    }

    /** Whether it is plain, without a count of every node, that {@link #alone} is no less than its replicas. */
    boolean plainlyHolds(Unit unit) {
        boolean oneOnEach = !unit.isOrderSensitive() && unit.avoids.stream().allMatch(Tally::hasNodeDomains);
        if (oneOnEach && unit.feasible.cardinality() >= unit.replicas) {
            return true;
        }
        int mark = board.mark();
        int placed = unit.replicas > unit.feasible.length() ? 0 : board.deal(unit, unit.replicas, unit.feasible);
        board.rollBack(mark);
        return placed == unit.replicas;
    }

    /** Of one unit's pods, with no other that the scheduler places. */
    Bound alone(Unit unit) {
        List<Bound> bounds = new ArrayList<>(List.of(new Bound(
                unit.feasible.stream().mapToLong(node -> board.room(unit, node)).sum(), Shortage.of(board, unit))));
        for (Tally tally : unit.avoids) {
            if (unit.feeds.contains(tally)) {
                Map<Integer, Long> room = byDomain(unit, tally);
                long outside = Objects.requireNonNullElse(room.remove(NodeIndex.NO_DOMAIN), 0L);
                bounds.add(new Bound(outside + room.size(), tally.toString()));
            }
        }
        unit.needs.stream()
                .filter(tally -> tally.countsOnly(unit) && tally.isEmpty())
                .forEach(tally -> bounds.add(new Bound(
                        byDomain(unit, tally).values().stream()
                                .mapToLong(Long::longValue)
                                .max()
                                .orElse(0),
                        tally.toString())));
        unit.spreads.stream()
                .filter(spread -> spread.tally().countsOnly(unit))
                .forEach(spread -> bounds.add(
                        new Bound(spreadOut(unit, spread), spread.tally().toString())));
        return bounds.stream().min(Comparator.comparingLong(Bound::pods)).orElseThrow();
    }

    private Map<Integer, Long> byDomain(Unit unit, Tally tally) {
        Map<Integer, Long> room = new HashMap<>();
        unit.feasible.stream().forEach(node -> room.merge(tally.domain(node), (long) onNode(unit, node), Long::sum));
        return room;
    }

    /** The domain with the least room holds every other one back. */
    private long spreadOut(Unit unit, Unit.Spread spread) {
        Map<Integer, Long> room = byDomain(unit, spread.tally());
        Map<Integer, Integer> present = new HashMap<>();
        spread.eligible().stream()
                .forEach(node ->
                        present.put(spread.tally().domain(node), spread.tally().at(node)));
        long least = present.size() < spread.domains()
                ? 0
                : present.keySet().stream()
                        .mapToLong(domain -> present.get(domain) + room.getOrDefault(domain, 0L))
                        .min()
                        .orElse(0);
        return room.entrySet().stream()
                .mapToLong(domain -> Math.max(
                        0,
                        Math.min(
                                domain.getValue(),
                                least + spread.maxSkew() - present.getOrDefault(domain.getKey(), 0))))
                .sum();
    }

    /** Counts what the units that have no other nodes than these ask of them. */
    Optional<Conflict> within(BitSet nodes, List<Unit> units) {
        board.spend(units.size() * (1L + nodes.length() / 256));
        List<Unit> confined = units.stream()
                .filter(unit -> {
                    var outside = (BitSet) unit.feasible.clone();
                    outside.andNot(nodes);
                    return outside.isEmpty();
                })
                .toList();
        return IntStream.range(0, board.resources().size())
                .mapToObj(resource -> overResource(nodes, confined, resource))
                .flatMap(Optional::stream)
                .findFirst()
                .or(() -> overDomains(nodes, confined));
    }

    /** For each size s: a node with f free takes pods worth at most floor(f / s), where a pod is worth floor(its request / s). */
    private Optional<Conflict> overResource(BitSet nodes, List<Unit> units, int resource) {
        LongStream sizes = units.stream()
                .mapToLong(unit -> unit.amounts[resource])
                .filter(amount -> amount > 0)
                .distinct()
                .limit(64);
        return LongStream.concat(LongStream.of(1), sizes)
                .boxed()
                .flatMap(size -> {
                    board.spend(nodes.cardinality() + units.size());
                    List<Unit> large = units.stream()
                            .filter(unit -> unit.amounts[resource] >= size)
                            .toList();
                    double demand = large.stream()
                            .mapToDouble(unit -> Math.floorDiv(unit.amounts[resource], size) * (double) unit.replicas)
                            .sum();
                    double supply = nodes.stream()
                            .mapToDouble(node -> Math.floorDiv(Math.max(0, board.free(node)[resource]), size))
                            .sum();
                    return demand > supply
                            ? Stream.of(new Conflict(
                                    large, Shortage.of(board.resources().get(resource))))
                            : Stream.empty();
                })
                .findFirst();
    }

    /** Pods that all avoid each other need a domain each. */
    private Optional<Conflict> overDomains(BitSet nodes, List<Unit> units) {
        Map<Tally, List<Unit>> exclusive = new LinkedHashMap<>();
        units.forEach(unit -> unit.avoids.stream()
                .distinct()
                .filter(unit.feeds::contains)
                .forEach(tally -> exclusive
                        .computeIfAbsent(tally, key -> new ArrayList<>())
                        .add(unit)));
        return exclusive.entrySet().stream()
                .filter(group -> group.getValue().size() > 1)
                .filter(group -> {
                    board.spend(nodes.cardinality());
                    Set<Integer> domains =
                            nodes.stream().map(group.getKey()::domain).boxed().collect(toSet());
                    return !domains.contains(NodeIndex.NO_DOMAIN)
                            && group.getValue().stream()
                                            .mapToLong(unit -> unit.replicas)
                                            .sum()
                                    > domains.size();
                })
                .map(group -> new Conflict(group.getValue(), group.getKey().toString()))
                .findFirst();
    }
}
