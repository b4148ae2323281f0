package dev.slurmstack.policy.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.policy.admit.NameForm;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The containers of a pod share one network, and Services share the nodes' ports. */
final class PortClashes implements Rule {
    @Override
    public About about() {
        return new About(
                "port-clashes",
                Level.MANDATORY,
                "No two containers of a pod declare the same port, and no Service repeats a port or takes another's node port.",
                "Move one of the two to another port.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (Workload workload : model.workloads()) {
            NameForm.repeated(workload.pod().running().stream()
                            .flatMap(container ->
                                    ports(container.ports(), "containerPort").distinct()))
                    .forEach(port -> verdicts.fails(
                            workload.item(),
                            "Two of its containers declare the port " + port + ", and only one can listen on it."));
        }
        Map<String, String> nodePorts = new HashMap<>();
        model.lookup().ofKind("Service").stream()
                .sorted(Comparator.comparing(service -> service.object().id()))
                .forEach(service -> {
                    List<JsonNode> ports = Json.items(service.object().spec().path("ports"));
                    NameForm.repeated(ports(ports, "port"))
                            .forEach(port -> verdicts.fails(service, "It has the port " + port + " twice."));
                    ports(ports, "nodePort")
                            .forEach(port -> Optional.ofNullable(nodePorts.putIfAbsent(
                                            port, service.object().ref()))
                                    .ifPresent(first -> verdicts.fails(
                                            service, "Its node port " + port + " is also that of " + first + ".")));
                });
    }

    private static Stream<String> ports(List<JsonNode> ports, String field) {
        return ports.stream()
                .filter(port -> port.path(field).asInt() > 0)
                .map(port -> port.path(field).asInt() + "/" + Json.text(port.path("protocol"), "TCP"));
    }
}
