package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Words;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.Pod;
import dev.slurmstack.policy.model.Workload;
import java.util.Comparator;
import java.util.List;

/** Taints, selectors and node affinity, all on the same node. */
final class PodPlacement implements Rule {
    @Override
    public About about() {
        return new About(
                "pod-placement",
                Level.MANDATORY,
                "Every pod has a node whose taints it tolerates and whose labels it selects.",
                "Add the toleration that the finding names, correct the selector, or add a pool for the pod.");
    }

    @Override
    public void check(ClusterModel model, Verdicts verdicts) {
        for (Workload workload : model.workloads()) {
            Pod pod = workload.pod();
            if (workload.isDaemon()
                    || model.nodes().stream()
                            .anyMatch(node ->
                                    pod.selects(node) && pod.untolerated(node).isEmpty())) {
                continue;
            }
            if (model.unseenNodes().isPresent()) {
                verdicts.notChecked(workload.ref(), model.unseenNodes().get());
            } else {
                explain(workload, model.nodes(), verdicts);
            }
        }
    }

    private static void explain(Workload workload, List<Node> nodes, Verdicts verdicts) {
        Pod pod = workload.pod();
        List<Node> selected = nodes.stream()
                .filter(pod::selects)
                .sorted(Comparator.comparing(Node::group))
                .toList();
        if (selected.isEmpty()) {
            String field = pod.nodeAffinity().isPresent()
                            && nodes.stream().anyMatch(node -> Labels.contain(node.labels(), pod.nodeSelector()))
                    ? "affinity"
                    : "nodeSelector";
            String wanted = field.equals("affinity")
                    ? pod.nodeAffinity().get().toString()
                    : Labels.describe(pod.nodeSelector());
            List<String> groups =
                    nodes.stream().map(Node::group).distinct().sorted().toList();
            verdicts.fails(
                    workload.item(),
                    "Its pod selects " + wanted + ", which matches none of " + Words.some(groups) + ".",
                    "Correct " + workload.origin().keyFor(field) + ", or give a pool those labels.");
            return;
        }
        List<String> reasons = selected.stream()
                .map(node -> node.group() + " has the taint " + Words.some(pod.untolerated(node)))
                .distinct()
                .toList();
        Node nearest = selected.stream()
                .min(Comparator.comparingInt(node -> pod.untolerated(node).size()))
                .orElseThrow();
        verdicts.fails(
                workload.item(),
                "Its pod tolerates no node that it selects: " + Words.some(reasons, "; ") + ".",
                "Add "
                        + Words.some(pod.untolerated(nearest).stream()
                                .map(Taint::toleration)
                                .toList()) + " to " + workload.origin().keyFor("tolerations") + ".");
    }
}
