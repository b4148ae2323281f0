package dev.slurmstack.policy.admit;

import static java.util.stream.Collectors.toSet;

import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Origin;
import dev.slurmstack.policy.model.Workload;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells whether a pod reaches admission as we see it. Where it may not, a refusal is only advice. */
public final class Doubts {
    private final ObjectLookup lookup;
    private final List<Webhook> mutating;
    private final Set<String> ambiguousDefaults;

    public Doubts(ObjectLookup lookup) {
        this.lookup = lookup;
        mutating = Webhook.all(lookup, Webhook.MUTATING).stream()
                .filter(webhook -> webhook.seesCreationOf("", "pods"))
                .toList();
        ambiguousDefaults = LimitRange.byNamespace(lookup).entrySet().stream()
                .filter(ranges -> LimitRange.disagree(ranges.getValue()))
                .map(Map.Entry::getKey)
                .collect(toSet());
    }

    /** A pod that was read back from a cluster is in already. */
    public static boolean awaitsAdmission(Workload workload) {
        return workload.causesPods()
                && !(isLive(workload.item()) && workload.item().object().kind().equals("Pod"));
    }

    /** Not one that exists already, nor our outline of what a chart or Slinky's operator makes. */
    public static boolean isSentAsSeen(Item item, ObjectLookup lookup) {
        return item.origin().source() != Origin.Source.DECLARED
                && !isLive(item)
                && !lookup.isSketch(item)
                && item.madeFrom().isEmpty();
    }

    public static boolean isLive(Item item) {
        return item.origin().source() == Origin.Source.LIVE;
    }

    /** The pods of a workload that runs already may be older than the policy, and go on until they are replaced. */
    public boolean isSure(Workload workload) {
        return !isLive(workload.item()) && workload.replicas().orElse(1) > 0;
    }

    /** For what a pod lacks, which a webhook may add, or a profile leave out. */
    public boolean isSureOfGaps(Workload workload) {
        return isSure(workload)
                && !lookup.isSketch(workload.item())
                && mutating.stream()
                        .noneMatch(webhook -> lookup.maySelect(webhook.namespaces(), workload.namespace())
                                && webhook.objects()
                                        .ofTemplates()
                                        .matches(workload.pod().labels()));
    }

    public boolean isSureOfResources(Workload workload) {
        return isSureOfGaps(workload) && !ambiguousDefaults.contains(workload.namespace());
    }
}
