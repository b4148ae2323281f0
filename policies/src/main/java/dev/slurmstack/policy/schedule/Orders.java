package dev.slurmstack.policy.schedule;

import dev.slurmstack.data.Words;
import dev.slurmstack.kube.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds pods that fit only if they come early enough. It plays the scheduler against each one, with other pods placed
 * where they hurt most, and reports only an order that it has really played through.
 */
final class Orders {
    private static final long MOST_STEPS = 60_000_000;
    private static final int MOST_STARTS = 50;
    private static final int FEW_NODES = 8;

    private final Board board;
    private final Capacity capacity;
    private final Map<BitSet, List<Unit>> byNodes = new LinkedHashMap<>();
    private final Map<Integer, List<BitSet>> setsByNode = new HashMap<>();
    private final Set<Unit> lasting;
    private final long lastStep;
    private final long lastingPods;

    /** The nodes that would hold every pod that may land on them, all at once. */
    private final BitSet roomy = new BitSet();

    private Orders(Board board, List<Unit> lasting) {
        this.board = board;
        this.lasting = new HashSet<>(lasting);
        capacity = new Capacity(board);
        lastStep = board.steps() + MOST_STEPS;
        lastingPods = lasting.stream().mapToLong(unit -> unit.replicas).sum();
        lasting.forEach(unit -> byNodes.computeIfAbsent(unit.feasible, nodes -> new ArrayList<>())
                .add(unit));
    }

    /** @param passing Jobs, which need room for one pod and hold none for long */
    static List<Trouble> of(Board board, List<Unit> lasting, List<Unit> passing) {
        var orders = new Orders(board, lasting);
        orders.findRoomy();
        return Stream.concat(lasting.stream(), passing.stream())
                .filter(unit -> !orders.isSafe(unit))
                .flatMap(unit -> orders.play(unit).stream())
                .toList();
    }

    private void findRoomy() {
        Map<Integer, double[]> demand = new HashMap<>();
        if (byNodes.keySet().stream().mapToLong(BitSet::cardinality).sum() > MOST_STEPS / 4) {
            return;
        }
        byNodes.forEach((nodes, units) -> {
            double[] total = IntStream.range(0, board.resources().size())
                    .mapToDouble(resource -> units.stream()
                            .mapToDouble(unit -> unit.amounts[resource] * (double) unit.replicas)
                            .sum())
                    .toArray();
            nodes.stream().forEach(node -> {
                setsByNode.computeIfAbsent(node, key -> new ArrayList<>()).add(nodes);
                double[] sum = demand.computeIfAbsent(node, key -> new double[total.length]);
                Arrays.setAll(sum, resource -> sum[resource] + total[resource]);
            });
        });
        demand.forEach((node, sum) -> roomy.set(
                node,
                IntStream.range(0, sum.length)
                        .allMatch(resource -> sum[resource] <= Math.max(0, board.free(node)[resource]))));
    }

    /** Cheap proofs, which spare most units the play. */
    private boolean isSafe(Unit unit) {
        if (unit.isOrderSensitive() || unit.avoids.stream().anyMatch(tally -> !tally.hasNodeDomains())) {
            return false;
        }
        // Each pod, its own among them, can spoil one node at most.
        return unit.feasible.cardinality() >= lastingPods + (lasting.contains(unit) ? 0 : 1)
                || lasting.contains(unit) && unit.avoids.isEmpty() && unit.feasible.intersects(roomy);
    }

    private Optional<Trouble> play(Unit unit) {
        if (board.steps() > lastStep) {
            return Optional.of(new Trouble(
                    unit.workload,
                    Trouble.Kind.UNDECIDED,
                    "Its pods fit, but the cluster is too large to tell whether they do in every order."));
        }
        int pods = lasting.contains(unit) ? unit.replicas : 1;
        int mark = board.mark();
        try {
            return (unit.needs.isEmpty() ? crowdOut(unit, pods) : misplaceGroup(unit, pods))
                    .or(() -> shuffled(unit, pods, mark))
                    .map(cause -> new Trouble(unit.workload, Trouble.Kind.ORDER, cause));
        } finally {
            board.rollBack(mark);
        }
    }

    private Optional<String> shuffled(Unit unit, int pods, int mark) {
        board.rollBack(mark);
        // A pod that waits for this one cannot come before it.
        List<Unit> rivals = unit.isOrderSensitive()
                ? rivalsOf(unit)
                        .filter(rival -> rival.needs.stream().noneMatch(unit.feeds::contains))
                        .toList()
                : List.of();
        boolean lacksCompany = unit.needs.stream()
                .flatMap(tally -> tally.members().stream())
                .anyMatch(member -> member != unit && !member.isFixed() && !rivals.contains(member));
        return Optional.of(rivals)
                .filter(first -> !lacksCompany && new Shuffles(board).strand(unit, pods, first))
                .map(first -> "If pods of "
                        + Words.some(first.stream()
                                .map(rival -> rival.workload.ref())
                                .sorted()
                                .toList()) + " are placed first, its "
                        + unit.watched().findFirst().orElseThrow() + " may leave it no node.");
    }

    /** The lasting pods that may take its room, or that it watches. It evicts those of a lower priority. */
    private Stream<Unit> rivalsOf(Unit unit) {
        // To be avoided on one node, as over a host port, a pod must share that node anyway.
        Stream<Tally> reachingFurther =
                unit.watched().filter(tally -> !tally.hasNodeDomains() || !unit.avoids.contains(tally));
        return Stream.concat(
                        setsMeeting(unit.feasible).flatMap(nodes -> byNodes.get(nodes).stream()),
                        reachingFurther
                                .flatMap(tally -> tally.members().stream())
                                .filter(lasting::contains))
                .filter(other -> other != unit && other.workload.priority() >= unit.workload.priority())
                .distinct();
    }

    /** Looks up a few nodes one by one, and holds many against each set. */
    private Stream<BitSet> setsMeeting(BitSet nodes) {
        boolean few = !setsByNode.isEmpty() && nodes.cardinality() <= FEW_NODES;
        List<BitSet> candidates = few
                ? nodes.stream()
                        .boxed()
                        .flatMap(node -> setsByNode.getOrDefault(node, List.of()).stream())
                        .toList()
                : List.copyOf(byNodes.keySet());
        board.spend(candidates.size());
        return candidates.stream().filter(set -> few || set.intersects(nodes));
    }

    private Optional<String> crowdOut(Unit unit, int pods) {
        Map<Unit, Integer> left = new LinkedHashMap<>();
        rivalsOf(unit)
                .sorted(Comparator.comparingLong(other -> other.requests.get(Resources.CPU)))
                .forEach(other -> left.put(other, other.replicas));
        board.spend(left.size());
        if (left.isEmpty()
                || unit.watched().findAny().isEmpty()
                        && left.values().stream().mapToLong(Integer::longValue).sum() + pods
                                <= unit.feasible.cardinality()) {
            return Optional.empty();
        }
        int mark = board.mark();
        // Those with few nodes to choose from are spent first, where they can be.
        List<Unit> rivals = left.keySet().stream()
                .sorted(Comparator.comparingInt(other -> other.feasible.cardinality()))
                .toList();
        unit.feasible.stream()
                .boxed()
                .sorted(Comparator.comparingInt(node -> board.room(unit, node)))
                .takeWhile(node -> board.steps() <= lastStep)
                .forEach(node -> {
                    boolean spoilt = true;
                    while (spoilt && capacity.onNode(unit, node) > 0) {
                        spoilt = spoil(unit, node, rivals, left);
                    }
                });
        List<String> first = board.since(mark).stream()
                .map(move -> move.unit().workload.ref())
                .distinct()
                .sorted()
                .toList();
        int placed = board.fill(unit, pods, unit.feasible);
        return placed == pods || first.isEmpty()
                ? Optional.empty()
                : Optional.of("If pods of " + Words.some(first) + " are placed first, " + (pods - placed) + " of its "
                        + Words.count(pods, "pod") + " may find no room.");
    }

    /** Takes room for a pod of the unit from the node: with one rival if that will do, or else with several. */
    private boolean spoil(Unit unit, int node, List<Unit> rivals, Map<Unit, Integer> left) {
        int before = capacity.onNode(unit, node);
        int mark = board.mark();
        for (int each : List.of(1, Integer.MAX_VALUE)) {
            for (Unit rival : rivals) {
                for (int count = 0; count < Math.min(each, left.get(rival)) && placeNear(rival, unit, node); count++) {
                    if (capacity.onNode(unit, node) < before) {
                        board.since(mark).forEach(move -> left.merge(move.unit(), -1, Integer::sum));
                        return true;
                    }
                }
                board.rollBack(each == 1 ? mark : board.mark());
            }
        }
        board.rollBack(mark);
        return false;
    }

    /** On the node, or elsewhere in a wider domain that the unit would then have to avoid. */
    private boolean placeNear(Unit rival, Unit unit, int node) {
        IntStream near = unit.avoids.stream()
                .filter(tally -> !tally.hasNodeDomains() && rival.feeds.contains(tally))
                .flatMapToInt(
                        tally -> rival.feasible.stream().filter(other -> tally.domain(other) == tally.domain(node)));
        OptionalInt found = IntStream.concat(IntStream.of(node), near)
                .filter(candidate -> rival.feasible.get(candidate) && board.admits(rival, candidate))
                .findFirst();
        found.ifPresent(candidate -> board.place(rival, candidate));
        return found.isPresent();
    }

    /** The pods that it must be near, which may be its own, choose their place with no thought of it. */
    private Optional<String> misplaceGroup(Unit unit, int pods) {
        Tally tally = unit.needs.get(0);
        List<Unit> group = Stream.concat(
                        tally.members().stream().filter(member -> member != unit && lasting.contains(member)),
                        Stream.of(unit))
                .toList();
        Unit leader = group.get(0);
        Set<Integer> domains = new HashSet<>();
        int mark = board.mark();
        for (int start : leader.feasible.stream()
                .filter(node -> board.admits(leader, node) && domains.add(tally.domain(node)))
                .limit(MOST_STARTS)
                .toArray()) {
            board.place(leader, start);
            int missing = 0;
            for (Unit member : group) {
                int wanted = (member == unit ? pods : member.replicas) - (member == leader ? 1 : 0);
                missing = wanted - board.fill(member, wanted, member.feasible);
            }
            board.rollBack(mark);
            if (missing > 0) {
                return Optional.of("Because of its " + tally + ", its pods fit only if the first pod of "
                        + leader.workload.ref() + " lands in the right place.");
            }
        }
        return crowdOutBeside(group, unit, pods);
    }

    private Optional<String> crowdOutBeside(List<Unit> group, Unit unit, int pods) {
        return group.size() == 1 ? crowdOut(unit, pods) : Optional.empty();
    }
}
