package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Json;
import dev.slurmstack.eks.ManagedNodes;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.NodeGroup;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** With no node to copy, Cluster Autoscaler goes by the group's labels, taints and tags, and knows nothing else. */
final class AwsGrowsFromZero implements Rule {
    /** It derives these itself. The kubelet's beta labels are not among them. */
    private static final Set<String> DERIVED_LABELS = Set.of(
            Labels.OS,
            Labels.ARCH,
            Labels.HOSTNAME,
            Labels.INSTANCE_TYPE,
            Labels.REGION,
            Labels.ZONE,
            "eks.amazonaws.com/capacityType",
            "eks.amazonaws.com/nodegroup");

    @Override
    public About about() {
        return new About(
                "aws-grows-from-zero",
                Level.MANDATORY,
                "When a node group that scales has no nodes, Cluster Autoscaler can still tell that a worker would fit on a new one, and that other pods would not.",
                "Select the nodes by a label of the group's own, give each taint a value, and tag the group with each resource.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (NodeGroup group : model.aws().groups()) {
            if (ManagedNodes.range(group.inputs()).isEmpty()) {
                continue;
            }
            Json.items(group.inputs().path("taints")).stream()
                    .map(Taint::read)
                    .filter(taint -> taint.value().isEmpty() && !taint.effect().startsWith("PREFER"))
                    .forEach(taint -> verdicts.inDoubt()
                            .fails(
                                    group,
                                    "Its taint " + taint.key()
                                            + " has no value, so Cluster Autoscaler overlooks it, and may start a node for a pod that cannot run there.",
                                    "Give the taint a value."));
            model.workloads().stream()
                    .filter(workload -> workload.item().object().kind().equals("NodeSet"))
                    .forEach(workers -> schedule.candidates(workers).stream()
                            .filter(node -> node.pool().equals(group.pool()))
                            .findFirst()
                            .ifPresent(node -> check(group, workers, node, verdicts)));
        }
    }

    private static void check(NodeGroup group, Workload workers, Node node, Verdicts verdicts) {
        String never = ", so Cluster Autoscaler never gives pool " + group.pool() + " its first node.";
        Map<String, String> labels = new TreeMap<>(node.labels());
        labels.keySet()
                .removeIf(key -> !DERIVED_LABELS.contains(key)
                        && !group.inputs().path("labels").has(key));
        if (!workers.pod().selects(node.withLabels(labels))) {
            verdicts.fails(workers.item(), "It selects a label that only a running node has" + never);
        }
        workers.pod().requests().amounts().keySet().stream()
                .filter(name -> !ManagedNodes.AUTOSCALER_KNOWS.contains(name)
                        && workers.pod().requests().get(name) > 0)
                .filter(name -> !group.inputs().path("tags").has(ManagedNodes.RESOURCE_TAG + name))
                .forEach(name -> verdicts.fails(
                        workers.item(),
                        "It asks for " + name + ", and its node group has no tag " + ManagedNodes.RESOURCE_TAG + name
                                + never));
    }
}
