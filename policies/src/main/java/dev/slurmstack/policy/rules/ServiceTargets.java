package dev.slurmstack.policy.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.data.Words;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Controllers;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.Origin;
import dev.slurmstack.policy.model.PodIndex;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.List;
import java.util.Optional;

/** A Service with nothing behind it is created without complaint. */
final class ServiceTargets implements Rule {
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
        var controllers = new Controllers(model.lookup());
        List<Item> services = model.lookup().ofKind("Service");
        var pods = new PodIndex(services.isEmpty() ? List.of() : model.workloads());
        for (Item service : services) {
            KubeObject object = service.object();
            Optional<List<Workload>> behind = pods.behind(object);
            if (behind.isEmpty()) {
                continue;
            }
            List<Workload> selected = behind.get();
            if (!selected.isEmpty()) {
                Json.items(object.spec().path("ports")).forEach(port -> checkPort(service, port, selected, verdicts));
            } else if (controllers.mayMakePods(service.origin())) {
                verdicts.notChecked(
                        object.ref(), "it selects no pod that is known, and a controller of its chart may make one");
            } else if (model.lookup().seesAllOf(object.namespace())) {
                // Another chart's operator may make its pods later.
                verdicts.certainIf(!service.origin().isUsersChart())
                        .fails(
                                service,
                                "It selects "
                                        + Labels.describe(
                                                Json.textMap(object.spec().path("selector")))
                                        + ", which no pod of the namespace " + object.namespace() + " has.");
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
