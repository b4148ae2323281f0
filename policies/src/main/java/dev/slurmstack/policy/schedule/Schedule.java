package dev.slurmstack.policy.schedule;

import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.Workload;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ForkJoinTask;

/**
 * The scheduler's verdict on a model. Pods that have no node at all by their selectors and taints are left to the rules. It is
 * worked out on another core, and the first question waits for that. Only one thread may ask.
 */
public final class Schedule {
    private final ForkJoinTask<Solution> solving;
    private final Set<String> offered;

    public Schedule(ClusterModel model) {
        this(model, Counting::safe);
    }

    Schedule(ClusterModel model, Solution.Proof proof) {
        solving = ForkJoinTask.adapt(() -> new Solution(model, proof)).fork();
        offered = offeredBy(model);
    }

    private static Set<String> offeredBy(ClusterModel model) {
        Set<String> offered = new HashSet<>(Set.of(Resources.PODS));
        for (Node node : model.nodes()) {
            for (Map.Entry<String, Long> resource : node.allocatable().amounts().entrySet()) {
                if (resource.getValue() > 0) {
                    offered.add(resource.getKey());
                }
            }
        }
        return Collections.unmodifiableSet(new TreeSet<>(offered));
    }

    /** The names of the resources that some node has. */
    public Set<String> offered() {
        return offered;
    }

    private Solution solved() {
        return solving.join();
    }

    private Optional<Unit> unit(Workload workload) {
        return Optional.ofNullable(solved().units.get(workload));
    }

    public List<Trouble> troubles(Trouble.Kind kind) {
        return solved().troubles.stream()
                .filter(trouble -> trouble.kind() == kind)
                .toList();
    }

    /** Whether a count alone proved that it fits in every order. */
    boolean isProvedSafe(Workload workload) {
        return unit(workload).filter(solved().safe::contains).isPresent();
    }

    /** The nodes that its selectors and required node affinity match. */
    public List<Node> selected(Workload workload) {
        NodeIndex index = solved().index;
        return index.nodes(index.selectedBy(workload.pod()));
    }

    /** Of those, one for each set of taints in each of the first few pools: enough to say why none will do. */
    public List<Node> examples(Workload workload) {
        NodeIndex index = solved().index;
        return index.firstOfEachKind(index.selectedBy(workload.pod()))
                .mapToObj(index.nodes()::get)
                .sorted(Comparator.comparing(Node::group))
                .toList();
    }

    public boolean reachesAny(Workload workload) {
        return unit(workload).filter(unit -> !unit.reach.isEmpty()).isPresent();
    }

    /** The nodes that its selectors, tolerations and volumes allow. */
    public List<Node> reached(Workload workload) {
        return unit(workload).map(unit -> solved().index.nodes(unit.reach)).orElse(List.of());
    }

    /** Of those, the ones that have room for a pod. */
    public List<Node> candidates(Workload workload) {
        return unit(workload).map(unit -> solved().index.nodes(unit.feasible)).orElse(List.of());
    }

    /** Whether some node would take so many pods of each at once. */
    public boolean canShareNode(List<Workload> pods) {
        Map<Workload, Unit> units = solved().units;
        Board board = solved().board;
        if (!pods.stream().allMatch(units::containsKey)) {
            return false;
        }
        var common = (BitSet) units.get(pods.get(0)).feasible.clone();
        pods.forEach(pod -> common.and(units.get(pod).feasible));
        int mark = board.mark();
        return common.stream().anyMatch(node -> {
            // Those that are fixed are there already, and those that wait for others come last.
            boolean all = pods.stream()
                    .map(units::get)
                    .filter(unit -> !unit.isFixed())
                    .sorted(Comparator.comparing(unit -> !unit.needs.isEmpty()))
                    .allMatch(unit -> {
                        boolean admitted = board.admits(unit, node);
                        board.place(unit, node);
                        return admitted;
                    });
            board.rollBack(mark);
            return all;
        });
    }
}
