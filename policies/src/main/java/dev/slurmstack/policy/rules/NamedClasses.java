package dev.slurmstack.policy.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Origin;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.Optional;
import java.util.function.BiFunction;

/** The API server makes no pod whose service account or class is missing, and no pod is placed by a scheduler that is. */
final class NamedClasses implements Rule {
    @Override
    public About about() {
        return new About(
                "pod-admission",
                Level.MANDATORY,
                "Each ServiceAccount, PriorityClass and RuntimeClass that a pod names exists. A missing one is listed as not checked, unless the cluster or the namespace is new.",
                "Correct the name, or create the object.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        ObjectLookup lookup = model.lookup();
        for (Workload workload : model.workloads()) {
            // A pod that was read back from a cluster has been admitted.
            if (!workload.causesPods() || workload.origin().source() == Origin.Source.LIVE) {
                continue;
            }
            String namespace = workload.namespace();
            JsonNode spec = workload.pod().spec();
            boolean isNew = lookup.seesAllOf(namespace)
                    && (lookup.seesWholeCluster()
                            || lookup.find("", "Namespace", namespace).isPresent());
            BiFunction<String, String, Optional<String>> named =
                    (field, builtIn) -> Json.optionalText(spec.path(field)).filter(name -> !name.matches(builtIn));
            named.apply("serviceAccountName", "default")
                    .ifPresent(name -> need(
                            workload,
                            lookup.find(namespace, "ServiceAccount", name),
                            "ServiceAccount/" + name,
                            isNew,
                            verdicts));
            named.apply("priorityClassName", "system-(node|cluster)-critical")
                    .ifPresent(name -> need(
                            workload,
                            lookup.find("", "PriorityClass", name),
                            "PriorityClass/" + name,
                            lookup.seesWholeCluster(),
                            verdicts));
            named.apply("runtimeClassName", "")
                    .ifPresent(name -> need(
                            workload,
                            lookup.find("", "RuntimeClass", name),
                            "RuntimeClass/" + name,
                            lookup.seesWholeCluster(),
                            verdicts));
            named.apply("schedulerName", "default-scheduler")
                    .ifPresent(name -> verdicts.notChecked(
                            workload.ref(),
                            "it waits for the scheduler " + name + ", and was judged as kube-scheduler would"));
        }
    }

    private static void need(Workload workload, Optional<Item> found, String ref, boolean certain, Verdicts verdicts) {
        if (found.isEmpty() && certain && !Unknown.in(ref)) {
            verdicts.fails(
                    workload.item(),
                    "Its pod names " + ref + ", which nothing provides, so the API server refuses it.");
        } else if (found.isEmpty()) {
            verdicts.notChecked(workload.ref(), "it needs " + ref + ", which we do not see");
        }
    }
}
