package dev.slurmstack.policy.schedule;

import dev.slurmstack.kube.Resources;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides whether all lasting pods fit together in some order. It says no only with a proof. */
final class Packing {
    private static final long MOST_STEPS = 50_000_000;
    private static final int MOST_SETS_TRIED = 200;

    private static final Comparator<Unit> LARGEST_FIRST = Comparator.<Unit>comparingLong(unit -> unit.accelerators)
            .thenComparingLong(unit -> unit.requests.get(Resources.CPU))
            .thenComparingLong(unit -> unit.requests.get(Resources.MEMORY))
            .reversed();

    private interface Placing {
        int place(Unit unit, int pods, BitSet among);
    }

    private final Board board;
    private final Capacity capacity;
    private final List<Trouble> troubles = new ArrayList<>();
    private long lastStep;

    private Packing(Board board) {
        this.board = board;
        capacity = new Capacity(board);
    }

    static List<Trouble> of(Board board, List<Unit> units) {
        var packing = new Packing(board);
        Set<Unit> unplaced = packing.unplacedByGreed(units);
        packing.lastStep = board.steps() + MOST_STEPS;
        while (!unplaced.isEmpty()) {
            List<Unit> rivals = rivalsOf(unplaced.iterator().next(), units, board);
            packing.decide(rivals, rivals.stream().filter(unplaced::contains).toList());
            rivals.forEach(unplaced::remove);
        }
        return packing.troubles;
    }

    /** Filling node after node suits large pods. Dealing suits many small ones that are heavy in different resources. */
    private Set<Unit> unplacedByGreed(List<Unit> units) {
        Set<Unit> unplaced = unplacedBy(board::fill, units);
        if (unplaced.isEmpty()) {
            return unplaced;
        }
        Set<Unit> undealt = unplacedBy(board::deal, units);
        return undealt.size() < unplaced.size() ? undealt : unplaced;
    }

    /** The most constrained go first. One that waits for other pods is tried again once those are placed. */
    private Set<Unit> unplacedBy(Placing placing, List<Unit> units) {
        Map<BitSet, Integer> choices = new IdentityHashMap<>();
        Map<Unit, Integer> left = new LinkedHashMap<>();
        units.stream()
                .sorted(Comparator.<Unit>comparingInt(
                                unit -> choices.computeIfAbsent(unit.feasible, BitSet::cardinality))
                        .thenComparing(unit -> !unit.isTied())
                        .thenComparing(LARGEST_FIRST))
                .forEach(unit -> left.put(unit, unit.replicas));
        int mark = board.mark();
        left.replaceAll((unit, pods) -> pods - placing.place(unit, pods, unit.feasible));
        for (int before = -1; board.mark() > before; ) {
            before = board.mark();
            left.values().removeIf(pods -> pods == 0);
            left.replaceAll(
                    (unit, pods) -> unit.isOrderSensitive() ? pods - placing.place(unit, pods, unit.feasible) : pods);
        }
        board.rollBack(mark);
        return new LinkedHashSet<>(left.keySet());
    }

    /** The unit, and all that share a node or a tally with it, directly or through others. */
    private static List<Unit> rivalsOf(Unit start, List<Unit> units, Board board) {
        Set<Unit> rivals = new LinkedHashSet<>(List.of(start));
        var nodes = (BitSet) start.feasible.clone();
        // To avoid each other on one node, as over a host port, two units must share that node anyway.
        Set<Tally> sought = units.stream()
                .flatMap(unit ->
                        Stream.concat(unit.needs.stream(), unit.spreads.stream().map(Unit.Spread::tally)))
                .collect(Collectors.toSet());
        Function<Unit, Stream<Tally>> ties = unit -> Stream.concat(unit.watched(), unit.feeds.stream())
                .filter(tally -> !tally.hasNodeDomains() || sought.contains(tally));
        Set<Tally> tallies = ties.apply(start).collect(Collectors.toCollection(HashSet::new));
        for (int before = 0; rivals.size() > before; ) {
            before = rivals.size();
            board.spend(units.size());
            for (Unit unit : units) {
                if (!rivals.contains(unit)
                        && (unit.feasible.intersects(nodes)
                                || !tallies.isEmpty() && ties.apply(unit).anyMatch(tallies::contains))) {
                    rivals.add(unit);
                    nodes.or(unit.feasible);
                    ties.apply(unit).forEach(tallies::add);
                }
            }
        }
        return rivals.stream()
                .sorted(LARGEST_FIRST.thenComparingInt(unit -> unit.number))
                .toList();
    }

    /** Blames as few as will do: after each proof it takes those out, and looks at the rest again. */
    private void decide(List<Unit> all, List<Unit> firstUnplaced) {
        List<Unit> rivals = new ArrayList<>(all);
        List<Unit> unplaced = firstUnplaced;
        while (!unplaced.isEmpty()) {
            Optional<Capacity.Conflict> conflict =
                    board.steps() > lastStep ? Optional.empty() : conflict(rivals, unplaced);
            Search.Result result = conflict.isPresent()
                    ? Search.Result.CANNOT_FIT
                    : board.steps() > lastStep ? Search.Result.UNDECIDED : Search.of(board, rivals);
            if (result != Search.Result.CANNOT_FIT) {
                unplaced.stream()
                        .filter(unit -> result == Search.Result.UNDECIDED)
                        .forEach(unit -> troubles.add(new Trouble(
                                unit.workload,
                                Trouble.Kind.UNDECIDED,
                                "We found no order in which its pods fit beside " + others(rivals, unit)
                                        + ", and no proof that there is none.")));
                return;
            }
            List<Unit> involved = conflict.map(Capacity.Conflict::units).orElse(List.copyOf(rivals));
            List<Unit> blamed = unplaced.stream()
                    .filter(new HashSet<>(involved)::contains)
                    .limit(conflict.isPresent() ? Long.MAX_VALUE : 1)
                    .toList();
            blamed = blamed.isEmpty() ? involved.subList(0, 1) : blamed;
            for (Unit unit : blamed) {
                String reason = conflict.map(Capacity.Conflict::reason)
                        .or(() -> unit.watched().map(Object::toString).findFirst())
                        .orElse("their requests");
                troubles.add(new Trouble(
                        unit.workload,
                        Trouble.Kind.PACKING,
                        "In no order " + (unit.replicas == 1 ? "does its pod" : "do its " + unit.replicas + " pods")
                                + " fit" + (involved.size() > 1 ? " beside those of " + others(involved, unit) : "")
                                + ", because of " + reason + "."));
            }
            rivals.removeAll(new HashSet<>(blamed));
            unplaced = List.copyOf(unplacedByGreed(rivals));
        }
    }

    private Optional<Capacity.Conflict> conflict(List<Unit> rivals, List<Unit> unplaced) {
        var everywhere = new BitSet();
        rivals.forEach(unit -> everywhere.or(unit.feasible));
        Set<BitSet> sets = new LinkedHashSet<>();
        Stream.concat(unplaced.stream(), rivals.stream())
                .takeWhile(unit -> sets.size() < MOST_SETS_TRIED)
                .forEach(unit -> sets.add(unit.feasible));
        sets.add(everywhere);
        return sets.stream()
                .flatMap(nodes -> capacity.within(nodes, rivals).stream())
                .findFirst();
    }

    private static String others(List<Unit> units, Unit but) {
        List<String> named = units.stream()
                .filter(unit -> unit != but)
                .limit(3)
                .map(unit -> unit.workload.ref())
                .toList();
        return named.isEmpty()
                ? "each other"
                : String.join(", ", named) + (units.size() > 4 ? " and " + (units.size() - 4) + " more" : "");
    }
}
