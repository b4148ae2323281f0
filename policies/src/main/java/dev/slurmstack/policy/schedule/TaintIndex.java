package dev.slurmstack.policy.schedule;

import dev.slurmstack.kube.Taint;
import dev.slurmstack.kube.Toleration;
import dev.slurmstack.policy.model.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the nodes that some tolerations open. Each toleration meets each taint once, however many pods and nodes have them. */
final class TaintIndex {
    private final int size;
    private final List<Taint> taints;
    private final Map<Taint, List<Integer>> holders = new HashMap<>();
    private final Map<Toleration, BitSet> taintsLifted = new HashMap<>();
    private final Map<BitSet, BitSet> nodesOpened = new HashMap<>();

    TaintIndex(List<Node> nodes) {
        size = nodes.size();
        for (int node = 0; node < size; node++) {
            for (Taint taint : nodes.get(node).taints()) {
                holders.computeIfAbsent(taint, key -> new ArrayList<>()).add(node);
            }
        }
        taints = holders.keySet().stream().filter(Taint::repels).toList();
    }

    /** Not to be changed. */
    BitSet openTo(List<Toleration> tolerations) {
        var lifted = new BitSet();
        for (Toleration toleration : tolerations) {
            lifted.or(taintsLifted.computeIfAbsent(toleration, this::liftedBy));
        }
        return nodesOpened.computeIfAbsent(lifted, this::openWithout);
    }

    private BitSet liftedBy(Toleration toleration) {
        var lifted = new BitSet();
        for (int taint = 0; taint < taints.size(); taint++) {
            lifted.set(taint, toleration.tolerates(taints.get(taint)));
        }
        return lifted;
    }

    private BitSet openWithout(BitSet lifted) {
        var open = new BitSet(size);
        open.set(0, size);
        for (int taint = lifted.nextClearBit(0); taint < taints.size(); taint = lifted.nextClearBit(taint + 1)) {
            for (int node : holders.get(taints.get(taint))) {
                open.clear(node);
            }
        }
        return open;
    }
}
