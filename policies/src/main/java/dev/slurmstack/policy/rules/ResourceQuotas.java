package dev.slurmstack.policy.rules;

import static java.util.stream.Collectors.groupingBy;

import dev.slurmstack.data.Words;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.admit.CustomKinds;
import dev.slurmstack.policy.admit.Doubts;
import dev.slurmstack.policy.admit.LimitRange;
import dev.slurmstack.policy.admit.PodFaults;
import dev.slurmstack.policy.admit.Quota;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Pod;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** A quota refuses the pod that would exceed it, and any that leaves open what it counts. */
final class ResourceQuotas implements Rule {
    @Override
    public About about() {
        return new About(
                "resource-quota",
                Level.MANDATORY,
                "Each container states the CPU and memory that its namespace's ResourceQuotas count, and all pods, claims and objects fit in those quotas together.",
                "Raise the quota, or ask for less: fewer replicas, or lower requests and limits.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        ObjectLookup lookup = model.lookup();
        Map<String, List<Quota>> quotas = lookup.ofKind("", "ResourceQuota").stream()
                .map(Quota::read)
                .collect(groupingBy(quota -> quota.item().object().namespace()));
        if (quotas.isEmpty()) {
            return;
        }
        var doubts = new Doubts(lookup);
        var definitions = new CustomKinds(lookup);
        Map<String, List<LimitRange>> ranges = LimitRange.byNamespace(lookup);
        Map<String, List<QuotaDemand>> demands = new HashMap<>();
        Consumer<QuotaDemand> add =
                demand -> demands.computeIfAbsent(demand.item().object().namespace(), key -> new ArrayList<>())
                        .add(demand);
        for (Workload workload : model.workloads()) {
            List<Quota> own = quotas.getOrDefault(workload.namespace(), List.of());
            if (own.isEmpty() || !workload.causesPods()) {
                continue;
            }
            boolean sure = doubts.isSureOfResources(workload);
            boolean isIn = !Doubts.awaitsAdmission(workload);
            if (isIn
                    || statesAll(workload, own, verdicts.certainIf(sure))
                            && !isRefusedAnyway(workload, ranges, lookup)) {
                boolean scales = scales(workload, lookup);
                add.accept(QuotaDemand.ofPods(
                        workload,
                        podsOf(workload, schedule),
                        workload.isTransient() || scales,
                        sure && !scales,
                        own,
                        lookup));
            }
        }
        for (Item item : model.items()) {
            List<Quota> own = quotas.getOrDefault(item.object().namespace(), List.of());
            // A quota is let in before it counts, and a pod has been counted above.
            if (!own.isEmpty()
                    && !Set.of("Pod", "ResourceQuota").contains(item.object().kind())) {
                add.accept(QuotaDemand.ofObject(item, definitions.pluralOf(item.object()), own, lookup));
            }
        }
        demands.forEach((namespace, all) -> fill(quotas.get(namespace), all, verdicts));
    }

    private static boolean statesAll(Workload workload, List<Quota> quotas, Verdicts verdicts) {
        List<Quota> refusing = quotas.stream()
                .filter(quota -> !quota.unstated(workload.pod()).isEmpty())
                .toList();
        refusing.forEach(quota -> verdicts.fails(
                workload.item(),
                quota.item().object().ref() + " refuses its pods, because it counts what they leave open: "
                        + Words.some(quota.unstated(workload.pod()), "; ") + ".",
                "Set those in each container's resources, init containers too, or add a LimitRange with defaults."));
        return refusing.isEmpty();
    }

    /** A pod that another rule reports takes nothing, and so is not why others do not fit. */
    private static boolean isRefusedAnyway(
            Workload workload, Map<String, List<LimitRange>> ranges, ObjectLookup lookup) {
        Pod pod = workload.pod();
        return !PodFaults.of(workload, lookup).isEmpty()
                || ranges.getOrDefault(workload.namespace(), List.of()).stream()
                        .anyMatch(range -> !range.breaches(pod).isEmpty())
                || !lookup.isSketch(workload.item())
                        && PodSecurity.levelOf(workload.namespace(), "enforce", lookup)
                                .filter(level -> !level.forbidden(pod).isEmpty()
                                        || !level.lacking(pod).isEmpty())
                                .isPresent();
    }

    /** Such a NodeSet is here at its most, and jobs run on fewer. */
    private static boolean scales(Workload workload, ObjectLookup lookup) {
        return workload.item().object().kind().equals("NodeSet")
                && lookup.find(
                                workload.namespace(),
                                "ScaledObject",
                                workload.item().object().name())
                        .isPresent();
    }

    private static int podsOf(Workload workload, Schedule schedule) {
        if (workload.isDaemon()) {
            return (int) schedule.reached(workload).stream()
                    .filter(node -> !node.shapeOnly() && !node.onDemand())
                    .count();
        }
        return workload.isTransient() ? 1 : workload.replicas().orElseThrow();
    }

    /** What is in already goes first, and then the smallest, so that few are blamed. Those that pass come last, one at a time. */
    private static void fill(List<Quota> quotas, List<QuotaDemand> demands, Verdicts verdicts) {
        List<Resources> taken = new ArrayList<>(Collections.nCopies(quotas.size(), Resources.NONE));
        Map<QuotaDemand, Double> shares = new IdentityHashMap<>();
        demands.forEach(demand -> shares.put(demand, demand.share(quotas)));
        demands.sort(Comparator.comparing(QuotaDemand::passing)
                .thenComparing(demand -> !Doubts.isLive(demand.item()))
                .thenComparing(shares::get)
                .thenComparing(demand -> demand.item().object().id()));
        for (QuotaDemand demand : demands) {
            boolean fits = true;
            for (int index = 0; index < quotas.size(); index++) {
                fits &= fits(demand, demand.byQuota().get(index), quotas.get(index), taken.get(index), verdicts);
            }
            for (int index = 0; fits && !demand.passing() && index < quotas.size(); index++) {
                taken.set(
                        index,
                        taken.get(index)
                                .plus(demand.byQuota()
                                        .get(index)
                                        .only(quotas.get(index).hard().amounts()::containsKey)));
            }
        }
    }

    private static boolean fits(
            QuotaDemand demand, Resources amounts, Quota quota, Resources taken, Verdicts verdicts) {
        Optional<String> alone = quota.exceeded(Resources.NONE, amounts);
        Optional<String> exceeded = alone.or(() -> quota.exceeded(taken, amounts));
        String ref = quota.item().object().ref();
        exceeded.ifPresent(name -> verdicts.certainIf(demand.sure() && (alone.isPresent() || !demand.passing()))
                .fails(
                        demand.item(),
                        demand.what() + Quota.format(name, amounts.get(name)) + " of " + name + ", and " + ref
                                + " allows "
                                + Quota.format(name, quota.hard().get(name))
                                + (taken.get(name) == 0
                                        ? ""
                                        : ", of which others take " + Quota.format(name, taken.get(name)))
                                + ". The API server refuses what goes beyond it."));
        // What the cluster reports may hold an earlier version of this very object.
        quota.exceeded(quota.used(), amounts)
                .filter(name -> exceeded.isEmpty() && !Doubts.isLive(demand.item()))
                .ifPresent(name -> verdicts.inDoubt()
                        .fails(
                                demand.item(),
                                demand.what() + Quota.format(name, amounts.get(name)) + " of " + name + ", and " + ref
                                        + " reports "
                                        + Quota.format(name, quota.used().get(name)) + " of its "
                                        + Quota.format(name, quota.hard().get(name)) + " as used."));
        return exceeded.isEmpty();
    }
}
