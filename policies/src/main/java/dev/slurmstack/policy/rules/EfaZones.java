package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Words;
import dev.slurmstack.eks.Allocatable;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.NodeAffinity;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.List;

/** EFA traffic does not cross zones. */
final class EfaZones implements Rule {
    @Override
    public About about() {
        return new About(
                "efa-zones",
                Level.MANDATORY,
                "All the pods of a workload that uses EFA are held to one zone, because EFA traffic cannot cross zones.",
                "Select one zone with " + Labels.ZONE + ", or add a required pod affinity by that key.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (Workload workload : model.workloads()) {
            boolean together = workload
                    .pod()
                    .spec()
                    .at("/affinity/podAffinity/" + NodeAffinity.REQUIRED)
                    .findValuesAsText("topologyKey")
                    .stream()
                    .anyMatch(key -> key.equals(Labels.HOSTNAME)
                            || key.endsWith("/zone")
                            || key.startsWith("topology.k8s.aws/"));
            if (workload.replicas().orElse(2) > 1
                    && !together
                    && workload.pod().requests().get(Allocatable.EFA) > 0) {
                List<String> zones = schedule.candidates(workload).stream()
                        .flatMap(node -> node.zone().stream())
                        .distinct()
                        .sorted()
                        .toList();
                if (zones.size() > 1) {
                    // The pods of a daemon other than slurmd need not talk to each other.
                    verdicts.certainIf(!workload.isDaemon()
                                    || workload.pod().runs("slurmd").isPresent())
                            .fails(
                                    workload.item(),
                                    "Its pods use EFA and may land in " + Words.some(zones)
                                            + ". EFA traffic cannot cross zones.");
                }
            }
        }
    }
}
