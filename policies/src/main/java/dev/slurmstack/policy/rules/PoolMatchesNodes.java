package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Words;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.PoolNodes;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.Origin;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.List;
import java.util.stream.Stream;

/** What a stack says of existing nodes is all that a preview knows of them. */
final class PoolMatchesNodes implements Rule {
    @Override
    public About about() {
        return new About(
                "pool-matches-nodes",
                Level.MANDATORY,
                "When you give a list of Nodes with a stack, each pool matches the real nodes: there are enough of them, they have no taint that the pool omits, and they offer at least its allocatable resources.",
                "Correct the pool in the stack file, or the nodes.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (PoolNodes pool : model.declaredPools()) {
            List<Node> labelled = model.nodes().stream()
                    .filter(node -> Labels.contain(node.labels(), pool.labels()))
                    .toList();
            List<Node> alike = labelled.stream()
                    .filter(node -> differences(pool, node).isEmpty())
                    .toList();
            if (alike.size() < pool.least()) {
                List<String> reasons = labelled.stream()
                        .flatMap(node ->
                                differences(pool, node).stream().map(difference -> node.name() + " " + difference))
                        .toList();
                verdicts.fails(
                        "Pool/" + pool.name(),
                        Origin.plain("pools." + pool.name()),
                        "It is declared with " + Words.count(pool.least(), "node") + ", and the Node list has "
                                + alike.size() + " like that: "
                                + (reasons.isEmpty()
                                        ? labelled.size() + " have the labels " + Labels.describe(pool.labels())
                                        : Words.some(reasons, "; "))
                                + ".",
                        "Correct pools." + pool.name() + " in the stack file, or the nodes.");
            }
        }
    }

    /** Not disk and pod count, which a stack seldom states. */
    private static List<String> differences(PoolNodes pool, Node node) {
        Stream<String> taints = node.taints().stream()
                .filter(taint -> taint.repels() && !pool.taints().contains(taint))
                .map(taint -> "has the taint " + taint);
        Stream<String> resources = pool.allocatable().amounts().keySet().stream()
                .filter(name -> !name.equals(Resources.DISK)
                        && !name.equals(Resources.PODS)
                        && node.allocatable().get(name) < pool.allocatable().get(name))
                .map(name ->
                        "offers " + Resources.format(name, node.allocatable().get(name)) + " " + name + ", not "
                                + Resources.format(name, pool.allocatable().get(name)));
        return Stream.concat(taints, resources).toList();
    }
}
