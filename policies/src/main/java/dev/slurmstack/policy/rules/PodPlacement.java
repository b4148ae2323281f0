package dev.slurmstack.policy.rules;

import static java.util.stream.Collectors.joining;

import dev.slurmstack.charts.PostRender;
import dev.slurmstack.data.Words;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.Pod;
import dev.slurmstack.policy.model.VolumeTie;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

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
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        var groups = new Groups(model.nodes());
        var lateLabels = new LateLabels(model);
        for (Workload workload : model.workloads()) {
            if (workload.isDaemon() || !workload.causesPods() || schedule.reachesAny(workload)) {
                continue;
            }
            if (model.unseenNodes().isPresent()) {
                verdicts.notChecked(workload.ref(), model.unseenNodes().get());
            } else if (!VolumeTie.of(workload, model.lookup()).isEmpty()
                    && schedule.examples(workload).stream()
                            .anyMatch(node -> workload.pod().untolerated(node).isEmpty())) {
                explainVolumes(workload, schedule.selected(workload), VolumeTie.of(workload, model.lookup()), verdicts);
            } else if (schedule.examples(workload).isEmpty()
                    && lateLabels.awaitedBy(workload).isPresent()) {
                verdicts.notChecked(
                        workload.ref(), lateLabels.awaitedBy(workload).get());
            } else {
                explain(workload, schedule.examples(workload), groups, verdicts);
            }
        }
    }

    private static void explainVolumes(
            Workload workload, List<Node> selected, List<VolumeTie> ties, Verdicts verdicts) {
        List<Node> open = selected.stream()
                .filter(node -> workload.pod().untolerated(node).isEmpty())
                .toList();
        List<String> zones = open.stream()
                .flatMap(node -> node.zone().stream())
                .distinct()
                .sorted()
                .toList();
        Optional<Node> tainted = selected.stream()
                .filter(node -> ties.stream().allMatch(tie -> tie.allows(node)))
                .findFirst();
        verdicts.fails(
                workload.item(),
                "Its volumes exist on none of the nodes that it may use: " + Words.some(ties, "; ")
                        + ", and it may use " + Node.groups(open)
                        + (zones.isEmpty() ? "" : " in the zone " + Words.some(zones)) + "."
                        + tainted.map(node -> " The volumes reach " + node.group() + ", whose taint "
                                        + Words.some(workload.pod().untolerated(node)) + " it does not tolerate.")
                                .orElse(""),
                tainted.map(node -> toleration(workload, node)).orElse(TrueCause.MOVE_TO_VOLUME));
    }

    static String toleration(Workload workload, Node node) {
        return "Add "
                + Words.some(workload.pod().untolerated(node).stream()
                        .map(Taint::toleration)
                        .toList()) + " to " + placeOfTolerations(workload) + ".";
    }

    /** The names of a cluster's pools, for a message. */
    record Groups(String text) {
        Groups(List<Node> nodes) {
            this(Node.groups(nodes));
        }
    }

    /** @param selected one of each kind of node that the pod selects */
    static void explain(Workload workload, List<Node> selected, Groups groups, Verdicts verdicts) {
        Pod pod = workload.pod();
        if (selected.stream().anyMatch(node -> pod.untolerated(node).isEmpty())) {
            verdicts.fails(
                    workload.item(),
                    "Its volumes exist on none of the nodes that it may use: " + Node.groups(selected) + ".",
                    TrueCause.MOVE_TO_VOLUME);
            return;
        }
        if (selected.isEmpty()) {
            Map<String, String> wanted = new LinkedHashMap<>();
            wanted.put("nodeSelector", Labels.describe(pod.nodeSelector()));
            pod.nodeAffinity()
                    .ifPresent(affinity -> wanted.put(
                            "affinity", affinity.terms().isEmpty() ? "no term at all" : affinity.toString()));
            pod.nodeName().ifPresent(name -> wanted.put("nodeName", "the node " + name));
            wanted.values().removeIf(String::isEmpty);
            verdicts.fails(
                    workload.item(),
                    "Its pod selects " + String.join(" and ", wanted.values()) + ", which matches none of "
                            + groups.text() + ".",
                    "Correct "
                            + wanted.keySet().stream()
                                    .map(workload.origin()::keyFor)
                                    .collect(joining(" or ")) + ", or give a pool those labels.");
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
                toleration(workload, nearest));
    }

    private static String placeOfTolerations(Workload workload) {
        return workload.origin().isUsersChart()
                        && !PostRender.reaches(workload.item().object())
                ? "this hook, through the values of " + workload.origin().owner()
                        + ", or switch the hook off there. Nothing else reaches a Helm hook"
                : workload.origin().keyFor("tolerations");
    }
}
