package dev.slurmstack.policy.model;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Requirement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds workloads by their pods' labels, without a pass over all of them for each selector. */
public final class PodIndex {
    private record Label(String namespace, String key, String value) {}

    private final Map<String, List<Workload>> byNamespace;
    private final Map<Label, List<Workload>> byLabel = new HashMap<>();

    public PodIndex(List<Workload> workloads) {
        byNamespace = workloads.stream().collect(groupingBy(Workload::namespace));
        workloads.forEach(workload -> workload.pod()
                .labels()
                .forEach((key, value) -> byLabel.computeIfAbsent(
                                new Label(workload.namespace(), key, value), label -> new ArrayList<>())
                        .add(workload)));
    }

    public List<Workload> in(String namespace) {
        return byNamespace.getOrDefault(namespace, List.of());
    }

    public List<Workload> select(String namespace, Selector selector) {
        return selector.requirements().stream()
                .filter(requirement -> requirement.operator().equals("In"))
                .map(requirement -> requirement.values().stream()
                        .distinct()
                        .map(value -> byLabel.getOrDefault(new Label(namespace, requirement.key(), value), List.of()))
                        .toList())
                .min(Comparator.comparingInt(
                        lists -> lists.stream().mapToInt(List::size).sum()))
                .orElse(List.of(in(namespace)))
                .stream()
                .flatMap(List::stream)
                .filter(workload -> selector.matches(workload.pod().labels()))
                .toList();
    }

    /** Those behind a Service. Empty where its selector does not tell. */
    public Optional<List<Workload>> behind(KubeObject service) {
        JsonNode labels = service.spec().path("selector");
        Selector selector = new Selector(Requirement.equalTo(Json.textMap(labels))).ofTemplates();
        return selector.requirements().isEmpty()
                        || Unknown.in(labels)
                        || service.spec().path("type").asText().equals("ExternalName")
                ? Optional.empty()
                : Optional.of(select(service.namespace(), selector));
    }
}
