package dev.slurmstack.policy.schedule;

import dev.slurmstack.kube.NodeAffinity;
import dev.slurmstack.kube.Requirement;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.kube.Toleration;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.Pod;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A cluster's nodes by position, and the sets of them that a pod's own fields allow. */
final class NodeIndex {
    static final int NO_DOMAIN = -1;
    private static final int MOST_EXAMPLES = 50;

    private final List<Node> nodes;
    private final LabelIndex labels;
    private final LabelIndex fields;
    private final TaintIndex taints;
    private final Map<String, int[]> domains = new HashMap<>();
    private final Map<BitSet, BitSet> shared = new HashMap<>();
    private final Map<int[], BitSet> labelled = new IdentityHashMap<>();
    private final BitSet shapes = new BitSet();
    private final int[] kindOf;

    NodeIndex(List<Node> nodes) {
        this.nodes = nodes;
        labels = new LabelIndex(nodes.stream().map(Node::labels).toList());
        taints = new TaintIndex(nodes);
        fields = new LabelIndex(
                nodes.stream().map(node -> Map.of("metadata.name", node.name())).toList());
        Map<List<Object>, Integer> kinds = new HashMap<>();
        kindOf = nodes.stream()
                .mapToInt(node -> kinds.computeIfAbsent(List.of(node.group(), node.taints()), unseen -> kinds.size()))
                .toArray();
        for (int i = 0; i < nodes.size(); i++) {
            shapes.set(i, nodes.get(i).shapeOnly());
        }
    }

    List<Node> nodes() {
        return nodes;
    }

    List<Node> nodes(BitSet positions) {
        return positions.stream().mapToObj(nodes::get).toList();
    }

    /** One node for each of the first pools and sets of taints. */
    IntStream firstOfEachKind(BitSet positions) {
        var seen = new BitSet();
        IntStream.Builder firsts = IntStream.builder();
        for (int node = positions.nextSetBit(0), found = 0;
                node >= 0 && found < MOST_EXAMPLES;
                node = positions.nextSetBit(node + 1)) {
            if (!seen.get(kindOf[node])) {
                seen.set(kindOf[node]);
                firsts.add(node);
                found++;
            }
        }
        return firsts.build();
    }

    BitSet shapes() {
        return shapes;
    }

    BitSet matching(List<Requirement> requirements) {
        return labels.matching(requirements);
    }

    BitSet matching(NodeAffinity affinity) {
        var any = new BitSet();
        for (NodeAffinity.Term term : affinity.terms()) {
            if (!term.labels().isEmpty() || !term.fields().isEmpty()) {
                BitSet all = labels.matching(term.labels());
                all.and(fields.matching(term.fields()));
                any.or(all);
            }
        }
        return any;
    }

    BitSet selectedBy(Pod pod) {
        BitSet selected = labels.matching(Requirement.equalTo(pod.nodeSelector()));
        pod.nodeAffinity().ifPresent(affinity -> selected.and(matching(affinity)));
        pod.nodeName()
                .ifPresent(name -> selected.and(fields.matching(Requirement.equalTo(Map.of("metadata.name", name)))));
        return selected;
    }

    /** Not to be changed. */
    BitSet toleratedBy(Pod pod) {
        // A pod that names its node meets only the kubelet, which heeds only NoExecute.
        List<Toleration> tolerations = pod.nodeName().isPresent()
                ? pod.tolerating(List.of(Toleration.exists("", Taint.NO_SCHEDULE)))
                        .tolerations()
                : pod.tolerations();
        return taints.openTo(tolerations);
    }

    /** For each node, a number for its value of the label, or {@link #NO_DOMAIN}. */
    int[] domains(String key) {
        return domains.computeIfAbsent(key, label -> {
            Map<String, Integer> numbers = new HashMap<>();
            int[] domainOf = new int[nodes.size()];
            for (int node = 0; node < domainOf.length; node++) {
                String value = nodes.get(node).labels().get(label);
                if (value != null) {
                    numbers.putIfAbsent(value, numbers.size());
                }
                domainOf[node] = numbers.getOrDefault(value, NO_DOMAIN);
            }
            return domainOf;
        });
    }

    /** The nodes that have one of these {@link #domains}. Not to be changed. */
    BitSet labelled(int[] domainOf) {
        return labelled.computeIfAbsent(domainOf, key -> {
            var found = new BitSet();
            IntStream.range(0, key.length)
                    .filter(node -> key[node] != NO_DOMAIN)
                    .forEach(found::set);
            return found;
        });
    }

    /** One instance for equal sets, so that they can be told by identity. Not to be changed afterwards. */
    BitSet intern(BitSet positions) {
        return shared.computeIfAbsent(positions, first -> first);
    }
}
