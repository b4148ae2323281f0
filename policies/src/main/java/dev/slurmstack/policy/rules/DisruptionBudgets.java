package dev.slurmstack.policy.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.data.Words;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.PodIndex;
import dev.slurmstack.policy.model.Selector;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A budget that allows no eviction holds up every drain, and with it every upgrade of a node. */
final class DisruptionBudgets implements Rule {
    private static final Pattern AMOUNT = Pattern.compile("([0-9]{1,9})(%?)");

    @Override
    public About about() {
        return new About(
                "disruption-budget",
                Level.ADVISORY,
                "Each PodDisruptionBudget lets one pod be evicted while all are healthy, and no pod is under two budgets.",
                "Use maxUnavailable: 1, or run more replicas than minAvailable.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        List<Item> budgets = model.lookup().ofKind("PodDisruptionBudget");
        if (budgets.isEmpty()) {
            return;
        }
        var pods = new PodIndex(model.workloads());
        Map<String, Integer> scaledTo = new HashMap<>();
        for (Item item : model.lookup().ofKind("HorizontalPodAutoscaler")) {
            JsonNode spec = item.object().spec();
            scaledTo.put(
                    item.object().namespace() + "/"
                            + spec.at("/scaleTargetRef/kind").asText() + "/"
                            + spec.at("/scaleTargetRef/name").asText(),
                    spec.path("minReplicas").asInt(1));
        }
        Map<Workload, Item> firstBudget = new IdentityHashMap<>();
        for (Item budget : budgets.stream()
                .sorted(Comparator.comparing(item -> item.object().id()))
                .toList()) {
            JsonNode spec = budget.object().spec();
            if (!spec.path("selector").isObject() || Unknown.in(spec)) {
                continue;
            }
            // A drain leaves the pods of a DaemonSet, and a Job's end by themselves.
            List<Workload> covered =
                    pods.select(budget.object().namespace(), Selector.read(spec.path("selector"))).stream()
                            .filter(workload ->
                                    !workload.isDaemon() && !workload.isTransient() && workload.causesPods())
                            .toList();
            long total = covered.stream()
                    .mapToLong(workload -> scaledTo.getOrDefault(
                            workload.item().object().id(), workload.replicas().orElseThrow()))
                    .sum();
            Optional<Long> evictable = amount(spec.path("maxUnavailable"), total)
                    .or(() -> amount(spec.path("minAvailable"), total).map(kept -> total - kept));
            if (total > 0 && evictable.filter(count -> count <= 0).isPresent()) {
                verdicts.fails(
                        budget,
                        "It lets no pod of "
                                + Words.some(covered.stream().map(Workload::ref).toList())
                                + " be evicted (" + total + " in all), so a node that holds one can never be drained.");
            }
            covered.stream()
                    .filter(firstBudget::containsKey)
                    .findFirst()
                    .ifPresent(workload -> verdicts.fails(
                            budget,
                            "The pods of " + workload.ref() + " are also under "
                                    + firstBudget.get(workload).object().ref()
                                    + ", and the API server evicts no pod that has two budgets.",
                            "Narrow the selector of one of the two."));
            covered.forEach(workload -> firstBudget.putIfAbsent(workload, budget));
        }
    }

    /** A percentage is rounded up. */
    private static Optional<Long> amount(JsonNode given, long total) {
        return Optional.of(AMOUNT.matcher(Json.text(given)))
                .filter(Matcher::matches)
                .map(found -> {
                    long number = Long.parseLong(found.group(1));
                    return found.group(2).isEmpty() ? number : (number * total + 99) / 100;
                });
    }
}
