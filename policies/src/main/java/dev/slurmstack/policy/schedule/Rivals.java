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

    /** Units that may use the same nodes. It is equal only to itself, since a set of nodes is slow to hash. */
    static final class Group {
        final BitSet nodes;
        final int size;
        final List<Unit> units = new ArrayList<>(1);

        private Group(BitSet nodes) {
            this.nodes = nodes;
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
        Map<BitSet, Group> byNodes = new IdentityHashMap<>();
        lasting.forEach(
                unit -> byNodes.computeIfAbsent(unit.feasible, this::add).units.add(unit));
    }

    private Group add(BitSet nodes) {
        var group = new Group(nodes);
        all.add(group);
        if (group.size > FEW_NODES) {
            wide.add(group);
        } else {
            nodes.stream()
                    .forEach(node -> narrowByNode
                            .computeIfAbsent(node, key -> new ArrayList<>(1))
                            .add(group));
        }
        return group;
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
