package dev.slurmstack.slurm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One topology, as a file describes it.
 *
 * @param faults what Slurm would refuse while reading it
 */
public record Topology(String name, Kind kind, List<Unit> units, List<String> blockSizes, List<String> faults) {
    /** The name of the topology that topology.conf describes. */
    public static final String DEFAULT = "default";

    public enum Kind {
        TREE("switch"),
        BLOCK("block"),
        OTHER("unit");

        private final String noun;

        Kind(String noun) {
            this.noun = noun;
        }

        public String noun() {
            return noun;
        }
    }

    /** A switch or a block. */
    public record Unit(String name, List<String> nodes, List<String> children) {}

    /** By name; of two that share one, the first. */
    public Map<String, Unit> byName() {
        Map<String, Unit> byName = new LinkedHashMap<>();
        units.forEach(unit -> byName.putIfAbsent(unit.name(), unit));
        return byName;
    }

    /** For each node that is named, the leaves or blocks that name it. */
    public Map<String, List<String>> leavesByNode() {
        Map<String, List<String>> leaves = new HashMap<>();
        units.forEach(unit -> new HashSet<>(unit.nodes())
                .forEach(node ->
                        leaves.computeIfAbsent(node, key -> new ArrayList<>()).add(unit.name())));
        return leaves;
    }

    /** Children before their parents. A unit in or above a cycle is left out. */
    public List<Unit> bottomUp() {
        Map<String, Unit> byName = byName();
        Map<String, List<Unit>> parents = new HashMap<>();
        Map<String, Integer> waiting = new HashMap<>();
        List<Unit> order = new ArrayList<>();
        for (Unit unit : byName.values()) {
            List<String> children = unit.children().stream()
                    .filter(byName::containsKey)
                    .distinct()
                    .toList();
            children.forEach(child ->
                    parents.computeIfAbsent(child, key -> new ArrayList<>()).add(unit));
            waiting.put(unit.name(), children.size());
            if (children.isEmpty()) {
                order.add(unit);
            }
        }
        for (int next = 0; next < order.size(); next++) {
            parents.getOrDefault(order.get(next).name(), List.of()).stream()
                    .filter(parent -> waiting.merge(parent.name(), -1, Integer::sum) == 0)
                    .forEach(order::add);
        }
        return order;
    }
}
