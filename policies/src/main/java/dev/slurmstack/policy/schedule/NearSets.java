package dev.slurmstack.policy.schedule;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Lets one set of nodes stand for all that differ from it in a few, so that their units can be judged together. */
final class NearSets {
    /** Two sets are near if they differ in at most one node in so many. */
    private static final int CLOSENESS = 32;

    private static final int MOST_COMPARED = 128;

    private final Map<BitSet, BitSet> standIns = new IdentityHashMap<>();
    private final List<BitSet> compared = new ArrayList<>();

    /** The first set that was near this one, or else itself. */
    BitSet standIn(BitSet nodes) {
        return standIns.computeIfAbsent(nodes, this::find);
    }

    private BitSet find(BitSet nodes) {
        int mostDifferent = nodes.cardinality() / CLOSENESS;
        if (mostDifferent == 0) {
            return nodes;
        }
        for (BitSet other : compared) {
            var different = (BitSet) nodes.clone();
            different.xor(other);
            if (different.cardinality() <= mostDifferent) {
                return other;
            }
        }
        if (compared.size() < MOST_COMPARED) {
            compared.add(nodes);
        }
        return nodes;
    }
}
