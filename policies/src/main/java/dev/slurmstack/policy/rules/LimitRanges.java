package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Words;
import dev.slurmstack.policy.admit.Claim;
import dev.slurmstack.policy.admit.Doubts;
import dev.slurmstack.policy.admit.LimitRange;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.List;
import java.util.Map;

/** A LimitRange refuses pods and claims one by one, after it has given them its defaults. */
final class LimitRanges implements Rule {
    @Override
    public About about() {
        return new About(
                "limit-range",
                Level.MANDATORY,
                "Each container, pod and claim is within the minimum, the maximum and the ratio of its namespace's LimitRanges.",
                "Bring the requests and limits within the bounds, or widen the LimitRange.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        Map<String, List<LimitRange>> ranges = LimitRange.byNamespace(model.lookup());
        var doubts = new Doubts(model.lookup());
        for (Workload workload : model.workloads()) {
            for (LimitRange range : ranges.getOrDefault(workload.namespace(), List.of())) {
                if (Doubts.awaitsAdmission(workload)) {
                    report(
                            workload.item(),
                            range,
                            "its pods",
                            range.breaches(workload.pod()),
                            workload.pod().defaultsGiven(),
                            verdicts.certainIf(doubts.isSureOfResources(workload)));
                    Claim.madeFor(workload)
                            .forEach(claim -> report(
                                    workload.item(),
                                    range,
                                    "its claims",
                                    range.breaches(claim),
                                    "",
                                    verdicts.certainIf(doubts.isSure(workload))));
                }
            }
        }
        for (Item claim : model.lookup().ofKind("PersistentVolumeClaim")) {
            if (!Doubts.isLive(claim)) {
                ranges.getOrDefault(claim.object().namespace(), List.of())
                        .forEach(range ->
                                report(claim, range, "it", range.breaches(Claim.of(claim.object())), "", verdicts));
            }
        }
    }

    private static void report(
            Item item, LimitRange range, String refused, List<String> breaches, String note, Verdicts verdicts) {
        if (!breaches.isEmpty()) {
            verdicts.fails(
                    item,
                    range.item().object().ref() + " refuses " + refused + ": " + Words.some(breaches, "; ") + "."
                            + note);
        }
    }
}
