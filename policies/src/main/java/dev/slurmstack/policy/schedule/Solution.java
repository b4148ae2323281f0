package dev.slurmstack.policy.schedule;

import dev.slurmstack.data.Words;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.VolumeTie;
import dev.slurmstack.policy.model.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out what {@link Schedule} tells: it places the fixed pods, judges each other workload alone, and then all together. */
final class Solution {
    /** Picks the units that need no search. */
    interface Proof {
        Set<Unit> safe(Board board, Rivals rivals, List<Unit> units);
    }

    final NodeIndex index;
    private final ObjectLookup lookup;
    final Map<Workload, Unit> units = new IdentityHashMap<>();
    final Board board;
    final List<Trouble> troubles = new ArrayList<>();
    private final Map<Integer, List<String>> fixedOn = new HashMap<>();
    final Set<Unit> safe = new HashSet<>();

    Solution(ClusterModel model, Proof proof) {
        index = new NodeIndex(model.nodes());
        lookup = model.lookup();
        List<Unit> all = new ArrayList<>();
        model.workloads().stream()
                .filter(Workload::causesPods)
                .forEach(workload -> all.add(new Unit(all.size(), workload)));
        for (Unit unit : all) {
            units.put(unit.workload, unit);
            unit.reach = index.intern(reachOf(unit.workload));
            unit.feasible = unit.reach;
        }
        Ties.tie(all, index, lookup);
        board = new Board(model.nodes(), all);
        all.stream()
                .filter(Unit::isFixed)
                .sorted(Comparator.comparing((Unit unit) -> -unit.workload.priority()))
                .forEach(this::placeFixed);
        List<Unit> free = all.stream().filter(unit -> !unit.isFixed()).toList();
        narrow(free);
        List<Unit> fitting = free.stream()
                .filter(unit -> !unit.reach.isEmpty() && fitsAlone(unit))
                .toList();
        // A pod that waits for one which cannot be placed has been reported through that one.
        Set<Unit> placeable = new HashSet<>(fitting);
        Map<Boolean, List<Unit>> byPassing = fitting.stream()
                .filter(unit -> unit.needs.stream()
                        .allMatch(tally -> tally.members().stream()
                                .anyMatch(member -> member.isFixed() || placeable.contains(member))))
                .collect(Collectors.partitioningBy(unit -> unit.workload.isTransient()));
        compete(byPassing.get(false), byPassing.get(true), proof);
    }

    /** @param passing Jobs, which need room for one pod and hold none for long */
    private void compete(List<Unit> lasting, List<Unit> passing, Proof proof) {
        List<Unit> all = Stream.concat(lasting.stream(), passing.stream()).toList();
        safe.addAll(proof.safe(board, new Rivals(board, lasting), all));
        List<Trouble> packing = safe.containsAll(lasting) ? List.of() : Packing.of(board, lasting);
        troubles.addAll(packing);
        // Where pods cannot all fit, that any of them may be the one left out is no news.
        var overfull = new BitSet();
        packing.forEach(trouble -> overfull.or(units.get(trouble.workload()).feasible));
        Predicate<Unit> open = unit -> !unit.feasible.intersects(overfull);
        troubles.addAll(Orders.of(
                board,
                new Rivals(board, lasting.stream().filter(open).toList()),
                all.stream().filter(unit -> !safe.contains(unit)).filter(open).toList()));
    }

    private BitSet reachOf(Workload workload) {
        BitSet reach = index.selectedBy(workload.pod());
        reach.and(index.toleratedBy(workload.pod()));
        VolumeTie.of(workload, lookup).forEach(tie -> reach.and(index.matching(tie.nodes())));
        return reach;
    }

    private void placeFixed(Unit unit) {
        var refusing = new BitSet();
        int mark = board.mark();
        unit.reach.stream().forEach(node -> {
            for (int pod = 0; pod < unit.replicas && !refusing.get(node); pod++) {
                if (board.room(unit, node) > 0 && board.barrier(unit, node).isEmpty()) {
                    board.place(unit, node);
                } else {
                    refusing.set(node);
                }
            }
        });
        if (!refusing.isEmpty()) {
            explain(unit, refusing, "Its pod does not fit on ");
        }
        board.since(mark)
                .forEach(move -> fixedOn.computeIfAbsent(move.node(), node -> new ArrayList<>())
                        .add(unit.workload.ref()));
    }

    /** Nodes with the same free resources are judged together, where that is less work than judging each. */
    private void narrow(List<Unit> free) {
        Map<List<Long>, BitSet> alike = new HashMap<>();
        IntStream.range(0, index.nodes().size())
                .forEach(node -> alike.computeIfAbsent(
                                Arrays.stream(board.free(node)).boxed().toList(), key -> new BitSet())
                        .set(node));
        for (Unit unit : free) {
            var feasible = (BitSet) unit.reach.clone();
            if (feasible.cardinality() > 8L * alike.size()) {
                alike.values().stream()
                        .filter(nodes -> board.room(unit, nodes.nextSetBit(0)) == 0)
                        .forEach(feasible::andNot);
            } else {
                unit.reach.stream().filter(node -> board.room(unit, node) == 0).forEach(feasible::clear);
            }
            unit.needs.forEach(tally -> feasible.and(index.labelled(tally.domains())));
            unit.spreads.forEach(
                    spread -> feasible.and(index.labelled(spread.tally().domains())));
            if (unit.avoids.stream().anyMatch(tally -> !tally.isEmpty())) {
                unit.reach.stream()
                        .filter(node -> board.barrier(unit, node).isPresent())
                        .forEach(feasible::clear);
            }
            unit.feasible = index.intern(feasible);
        }
    }

    /** Reports the unit if it does not fit even with no rival. Afterwards its nodes are only those that exist. */
    private boolean fitsAlone(Unit unit) {
        if (unit.feasible.isEmpty()) {
            explain(unit, unit.reach, "Its pod fits on no node that it may use: ");
            return false;
        }
        if (!unit.needs.isEmpty() && unit.needs.get(0).members().isEmpty()) {
            boolean seen = lookup.seesAllOf(unit.workload.namespace());
            troubles.add(new Trouble(
                    unit.workload,
                    seen ? Trouble.Kind.TIES : Trouble.Kind.UNSEEN_TIES,
                    "No pod that is known matches its " + unit.needs.get(0) + "."));
            return false;
        }
        BitSet withShapes = unit.feasible;
        boolean mayGrow = withShapes.intersects(index.shapes());
        if (mayGrow) {
            var existing = (BitSet) withShapes.clone();
            existing.andNot(index.shapes());
            unit.feasible = index.intern(existing);
        }
        var capacity = new Capacity(board);
        if (capacity.plainlyHolds(unit)) {
            return unit.replicas > 0;
        }
        Capacity.Bound bound = capacity.alone(unit);
        if (bound.pods() >= unit.replicas) {
            return unit.replicas > 0;
        }
        String detail = "Only " + bound.pods() + " of its " + Words.count(unit.replicas, "pod") + " can run at once on "
                + Node.groups(index.nodes(withShapes)) + " (" + Words.count(unit.feasible.cardinality(), "node")
                + "), because of " + bound.reason() + ".";
        troubles.add(new Trouble(
                unit.workload,
                mayGrow
                        ? Trouble.Kind.EMPTY_POOL
                        : unit.workload.isTransient() && bound.pods() > 0 ? Trouble.Kind.ORDER : Trouble.Kind.PACKING,
                detail));
        return false;
    }

    private void explain(Unit unit, BitSet nodes, String start) {
        Map<String, Integer> examples = new TreeMap<>();
        index.firstOfEachKind(nodes)
                .forEach(node -> examples.putIfAbsent(index.nodes().get(node).group(), node));
        boolean tied = nodes.stream().anyMatch(node -> board.room(unit, node) > 0);
        List<String> reasons = examples.entrySet().stream()
                .limit(50)
                .map(example -> example.getKey() + obstacle(unit, example.getValue()))
                .toList();
        troubles.add(new Trouble(
                unit.workload,
                tied ? Trouble.Kind.TIES : Trouble.Kind.RESOURCES,
                start + Words.some(reasons, "; ") + "."));
    }

    private String obstacle(Unit unit, int node) {
        for (int resource = 0; resource < unit.amounts.length; resource++) {
            String name = board.resources().get(resource);
            long free = Math.max(0, board.free(node)[resource]);
            if (unit.amounts[resource] > free && name.equals(Resources.PODS)) {
                return Shortage.fullOfPods(
                        index.nodes().get(node), fixedOn.getOrDefault(node, List.of("its own pods")));
            } else if (unit.amounts[resource] > free) {
                boolean shared = free < index.nodes().get(node).allocatable().get(name);
                return " has " + Resources.format(name, free) + " " + name
                        + (shared
                                ? " free beside " + Words.some(fixedOn.getOrDefault(node, List.of("its own pods")))
                                : " allocatable")
                        + ", and it asks for " + Resources.format(name, unit.amounts[resource]);
            }
        }
        Tally barrier = board.barrier(unit, node).orElseThrow();
        return barrier.domain(node) == NodeIndex.NO_DOMAIN
                ? " lacks the label of its " + barrier
                : " is barred by " + barrier + ", through "
                        + Words.some(barrier.members().stream()
                                .filter(Unit::isFixed)
                                .map(member -> member.workload.ref())
                                .toList());
    }
}
