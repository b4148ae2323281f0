package dev.slurmstack.policy.schedule;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Units of one priority that reach much the same nodes. They are judged together, and halved only where that settles
 * nothing, so a thousand of them cost little more than one.
 *
 * @param least of each resource, the least that one of their pods asks for
 * @param most and the most
 */
record Batch(List<Unit> units, long[] least, long[] most) {
    static List<Batch> group(List<Unit> units) {
        Map<BitSet, Map<Integer, List<Unit>>> byReach = new IdentityHashMap<>();
        var near = new NearSets();
        List<List<Unit>> groups = new ArrayList<>();
        for (Unit unit : units) {
            List<Unit> alike = byReach.computeIfAbsent(near.standIn(unit.reach), reach -> new TreeMap<>())
                    .computeIfAbsent(unit.workload.priority(), priority -> new ArrayList<>());
            if (alike.isEmpty()) {
                groups.add(alike);
            }
            alike.add(unit);
        }
        return groups.stream().map(Batch::of).toList();
    }

    static Batch of(List<Unit> units) {
        long[] least = units.get(0).amounts.clone();
        long[] most = least.clone();
        for (Unit unit : units) {
            for (int resource = 0; resource < least.length; resource++) {
                least[resource] = Math.min(least[resource], unit.amounts[resource]);
                most[resource] = Math.max(most[resource], unit.amounts[resource]);
            }
        }
        return new Batch(units, least, most);
    }

    int priority() {
        return units.get(0).workload.priority();
    }

    /** The nodes that every unit may use. */
    BitSet commonNodes() {
        var nodes = (BitSet) units.get(0).feasible.clone();
        units.forEach(unit -> nodes.and(unit.feasible));
        return nodes;
    }

    /** The nodes that some unit may use. */
    BitSet allNodes() {
        var nodes = new BitSet();
        units.forEach(unit -> nodes.or(unit.feasible));
        return nodes;
    }

    /** The larger pods and the smaller, by the resource in which they differ most as a share of a node. */
    List<Batch> halves(Board board) {
        long[] node = board.free(units.get(0).feasible.nextSetBit(0));
        int widest = 0;
        for (int resource = 1; resource < least.length; resource++) {
            widest = range(resource, node) > range(widest, node) ? resource : widest;
        }
        int by = widest;
        List<Unit> sorted = new ArrayList<>(units);
        sorted.sort(Comparator.comparingLong(unit -> -unit.amounts[by]));
        int half = (sorted.size() + 1) / 2;
        return half == sorted.size()
                ? List.of(this)
                : List.of(of(sorted.subList(0, half)), of(sorted.subList(half, sorted.size())));
    }

    private double range(int resource, long[] node) {
        return (most[resource] - least[resource]) / (double) Math.max(1, node[resource]);
    }
}
