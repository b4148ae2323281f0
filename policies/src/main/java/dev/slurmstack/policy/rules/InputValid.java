package dev.slurmstack.policy.rules;

import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.admit.Doubts;
import dev.slurmstack.policy.admit.LimitRange;
import dev.slurmstack.policy.admit.ObjectFaults;
import dev.slurmstack.policy.admit.PodFaults;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.List;

/** What Helm or the API server would refuse, so that no pod comes of it at all. */
final class InputValid implements Rule {
    @Override
    public About about() {
        return new About(
                "input-valid",
                Level.MANDATORY,
                "Helm can render each release whose chart is available. The API server would accept each object's names and labels, and each pod's mounts, ports, variables, resources and placement.",
                "Correct the value that the message names.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        model.refusals()
                .forEach(refusal ->
                        verdicts.fails(refusal.object(), refusal.origin(), refusal.reason(), about().remedy()));
        for (Workload workload : model.workloads()) {
            workload.pod().containers().stream()
                    .filter(container -> container.limits().get(Resources.MEMORY) > 0
                            && container.limits().get(Resources.MEMORY) < Quantity.MI)
                    .forEach(container -> verdicts.fails(
                            workload.item(),
                            "Its container " + container.name()
                                    + " has a memory limit below 1Mi, in which nothing starts.",
                            "Write Mi or Gi: m means thousandths of a byte, and no unit means bytes."));
            PodFaults.of(workload, model.lookup())
                    .forEach(fault -> verdicts.fails(workload.item(), fault + " The API server refuses such a pod."));
        }
        for (Item item : model.items()) {
            if (Doubts.isSentAsSeen(item, model.lookup())) {
                ObjectFaults.of(item.object()).forEach(fault -> refused(item, fault, verdicts));
            }
        }
        LimitRange.byNamespace(model.lookup()).values().stream()
                .flatMap(List::stream)
                .forEach(range -> range.faults().forEach(fault -> refused(range.item(), fault, verdicts)));
    }

    private static void refused(Item item, String fault, Verdicts verdicts) {
        verdicts.fails(item, fault + " The API server refuses that.");
    }
}
