package dev.slurmstack.policy.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.data.Words;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.Origin;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A Service with nothing behind it is created without complaint. */
final class ServiceTargets implements Rule {
    /** Controllers add these to each pod, so no template shows them. */
    private static final Pattern ADDED_LABEL = Pattern.compile(
            "(statefulset|apps|batch)\\.kubernetes\\.io/.*|nodeset\\.slinky\\.slurm\\.net/.*|job-name|pod-template-hash|controller-revision-hash");

    @Override
    public About about() {
        return new About(
                "service-targets",
                Level.MANDATORY,
                "Each Service selects some pod, and each of its ports leads to a port of that pod.",
                "Correct the selector or the targetPort, or declare the port on the container.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        Map<String, List<Workload>> byLabel = new HashMap<>();
        if (!model.lookup().ofKind("Service").isEmpty()) {
            model.workloads()
                    .forEach(workload -> workload.pod()
                            .labels()
                            .entrySet()
                            .forEach(label -> byLabel.computeIfAbsent(
                                            workload.namespace() + " " + label, key -> new ArrayList<>())
                                    .add(workload)));
        }
        for (Item service : model.lookup().ofKind("Service")) {
            KubeObject object = service.object();
            Map<String, String> selector =
                    new TreeMap<>(Json.textMap(object.spec().path("selector")));
            selector.keySet().removeIf(key -> ADDED_LABEL.matcher(key).matches());
            if (selector.isEmpty()
                    || Unknown.in(object.spec().path("selector"))
                    || object.spec().path("type").asText().equals("ExternalName")) {
                continue;
            }
            List<Workload> selected = selector.entrySet().stream()
                    .map(label -> byLabel.getOrDefault(object.namespace() + " " + label, List.of()))
                    .min(Comparator.comparingInt(List::size))
                    .orElseThrow()
                    .stream()
                    .filter(workload -> Labels.contain(workload.pod().labels(), selector))
                    .toList();
            if (!selected.isEmpty()) {
                Json.items(object.spec().path("ports")).forEach(port -> checkPort(service, port, selected, verdicts));
            } else if (model.lookup().seesAllOf(object.namespace())) {
                // An operator of the chart's may make its pods later.
                verdicts.certainIf(!service.origin().isForeignChart())
                        .fails(
                                service,
                                "It selects " + Labels.describe(selector) + ", which no pod of the namespace "
                                        + object.namespace() + " has.");
            } else {
                verdicts.notChecked(
                        object.ref(),
                        "it selects no pod that is known, and we do not see all of the namespace "
                                + object.namespace());
            }
        }
    }

    private static void checkPort(Item service, JsonNode port, List<Workload> selected, Verdicts verdicts) {
        String target = Json.text(port.path("targetPort"), port.path("port").asText());
        boolean named = !target.matches("[0-9]+");
        List<JsonNode> declared = selected.stream()
                .flatMap(workload -> workload.pod().running().stream())
                .flatMap(container -> container.ports().stream())
                .toList();
        boolean found = declared.stream()
                .anyMatch(own ->
                        own.path(named ? "name" : "containerPort").asText().equals(target)
                                && Json.text(own.path("protocol"), "TCP")
                                        .equals(Json.text(port.path("protocol"), "TCP")));
        // A container may listen on a number that it does not declare, as charts' containers often do.
        if (!found && !Unknown.in(target) && (named || service.origin().source() != Origin.Source.CHART)) {
            // A headless Service forwards nothing, so a port with no target of its own may be there only for its names.
            boolean onlyForNames =
                    service.object().spec().path("clusterIP").asText().equals("None") && !port.has("targetPort");
            verdicts.certainIf(named || !declared.isEmpty() && !onlyForNames)
                    .fails(
                            service,
                            "Its port " + port.path("port").asText() + " leads to " + target
                                    + ", which no container of "
                                    + Words.some(
                                            selected.stream().map(Workload::ref).toList()) + " has.");
        }
    }
}
