package dev.slurmstack.policy.schedule;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The lasting units, by the nodes that they may take. */
final class Rivals {
    private static final int FEW_NODES = 8;

    /** Units that may use much the same nodes, and all of those. It is equal only to itself, since a set of nodes is slow to hash. */
    static final class Group {
        final BitSet nodes;
        final int size;
        final List<Unit> units;

        private Group(List<Unit> units) {
            this.units = units;
            nodes = units.size() == 1 ? units.get(0).feasible : Batch.of(units).allNodes();
            size = nodes.cardinality();
        }
    }

    private final Board board;
    private final Set<Unit> lasting;
    private final List<Group> all = new ArrayList<>();
    private final List<Group> wide = new ArrayList<>();
    private final Map<Integer, List<Group>> narrowByNode = new HashMap<>();

    Rivals(Board board, List<Unit> lasting) {
        this.board = board;
        this.lasting = new HashSet<>(lasting);
        var near = new NearSets();
        Map<BitSet, List<Unit>> byNodes = new IdentityHashMap<>();
        List<List<Unit>> inOrder = new ArrayList<>();
        for (Unit unit : lasting) {
            List<Unit> alike = byNodes.computeIfAbsent(near.standIn(unit.feasible), nodes -> new ArrayList<>(1));
            if (alike.isEmpty()) {
                inOrder.add(alike);
            }
            alike.add(unit);
        }
        inOrder.forEach(units -> add(new Group(units)));
    }

    private void add(Group group) {
        all.add(group);
        if (group.size > FEW_NODES) {
            wide.add(group);
        } else {
            group.nodes.stream()
                    .forEach(node -> narrowByNode
                            .computeIfAbsent(node, key -> new ArrayList<>(1))
                            .add(group));
        }
    }

    boolean contains(Unit unit) {
        return lasting.contains(unit);
    }

    /** How many of its pods need room at once. A Job's may take turns. */
    int podsOf(Unit unit) {
        return contains(unit) ? unit.replicas : 1;
    }

    /** Looks up a few nodes one by one, and holds many against each group. */
    List<Group> meeting(BitSet nodes) {
        boolean few = nodes.cardinality() <= FEW_NODES;
        Set<Group> found = new LinkedHashSet<>();
        for (int node = nodes.nextSetBit(0); few && node >= 0; node = nodes.nextSetBit(node + 1)) {
            found.addAll(narrowByNode.getOrDefault(node, List.of()));
        }
        List<Group> candidates = few ? wide : all;
        board.spend(candidates.size());
        for (Group group : candidates) {
            if (group.nodes.intersects(nodes)) {
                found.add(group);
            }
        }
        return List.copyOf(found);
    }
}
