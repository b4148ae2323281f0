package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Json;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.kube.Toleration;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A DaemonSet that misses a node leaves no Pending pod behind, and so nothing to notice. */
final class DaemonReach implements Rule {
    /** Charts ship these switched on, to run only where someone asks for them. */
    private static final Map<String, String> DORMANT = Map.of(Labels.OS, "windows", "nvidia.com/mps.capable", "true");

    @Override
    public About about() {
        return new About(
                "daemonset-reach",
                Level.MANDATORY,
                "Each DaemonSet runs on at least one node. None of its tolerations names the key of a taint and then misses it by having the wrong value or effect.",
                "Correct the toleration or the selector that the message names.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        var lateLabels = new LateLabels(model);
        var groups = new PodPlacement.Groups(model.nodes());
        for (Workload daemon : model.workloads()) {
            if (!daemon.isDaemon()
                    || daemon.pod().nodeSelector().entrySet().stream().anyMatch(DORMANT.entrySet()::contains)) {
                continue;
            }
            List<Node> selected = schedule.examples(daemon);
            if (schedule.reachesAny(daemon)) {
                selected.forEach(node ->
                        daemon.pod().untolerated(node).forEach(taint -> checkNearMiss(daemon, node, taint, verdicts)));
            } else if (model.unseenNodes().isPresent()) {
                verdicts.notChecked(daemon.ref(), model.unseenNodes().get());
            } else if (selected.isEmpty() && lateLabels.awaitedBy(daemon).isPresent()) {
                verdicts.notChecked(daemon.ref(), lateLabels.awaitedBy(daemon).get());
            } else {
                // A chart may have a DaemonSet for nodes that this cluster lacks, or for a label that comes later.
                boolean labelMayCome = selected.isEmpty()
                        && daemon.item().madeFrom().isEmpty()
                        && (daemon.origin().isForeignChart()
                                || daemon.origin().isUsersChart() && !isSelectedByValues(daemon, model));
                PodPlacement.explain(daemon, selected, groups, verdicts.certainIf(!labelMayCome));
            }
        }
    }

    private static boolean isSelectedByValues(Workload daemon, ClusterModel model) {
        return model.releases().stream()
                .filter(release ->
                        release.origin().stackKey().equals(daemon.origin().stackKey()))
                .anyMatch(release -> Stream.of("nodeSelector", "affinity")
                        .anyMatch(field -> release.values().findValues(field).stream()
                                .anyMatch(given -> !given.isEmpty()
                                        && Json.contains(daemon.pod().spec().path(field), given))));
    }

    private static void checkNearMiss(Workload daemon, Node node, Taint taint, Verdicts verdicts) {
        // It may be meant for one value of a key that several pools share, as with dedicated=a and dedicated=b.
        Json.list(daemon.pod().spec().path("tolerations"), Toleration::read).stream()
                .filter(toleration ->
                        toleration.key().equals(taint.key()) && !taint.key().contains("kubernetes.io/"))
                .findFirst()
                .ifPresent(toleration -> verdicts.certainIf(Resources.isExtended(taint.key()))
                        .fails(
                                daemon.item(),
                                "It has the toleration " + toleration + ", but " + node.group() + " has the taint "
                                        + taint + ", so it does not run there.",
                                "Add " + taint.toleration() + " to "
                                        + daemon.origin().keyFor("tolerations") + "."));
    }
}
