package dev.slurmstack.policy.read;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Pod;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the API server adds to a pod from other objects: LimitRanges, its RuntimeClass and its PriorityClass. */
record Admission(ObjectLookup lookup, boolean extendedResourceToleration) {
    private static final int SYSTEM_PRIORITY = 2_000_000_000;

    JsonNode admit(String namespace, JsonNode template) {
        List<JsonNode> ranges = lookup.ofKind("LimitRange").stream()
                .map(Item::object)
                .filter(range -> range.namespace().equals(namespace))
                .flatMap(range -> Json.items(range.spec().path("limits")).stream())
                .filter(limit -> limit.path("type").asText().equals("Container"))
                .toList();
        Optional<JsonNode> runtime = lookup.find(
                        "",
                        "RuntimeClass",
                        template.at("/spec/runtimeClassName").asText())
                .map(item -> item.object().json());
        if (ranges.isEmpty() && runtime.isEmpty() || !template.path("spec").isObject()) {
            return template;
        }
        ObjectNode admitted = template.deepCopy();
        ObjectNode spec = admitted.withObject("/spec");
        Stream.of("containers", "initContainers")
                .flatMap(field -> Json.items(spec.path(field)).stream())
                .filter(JsonNode::isObject)
                .forEach(container -> ranges.forEach(range -> addDefaults((ObjectNode) container, range)));
        runtime.ifPresent(found -> {
            spec.set("overhead", Json.merge(found.at("/overhead/podFixed")));
            spec.set("nodeSelector", Json.merge(found.at("/scheduling/nodeSelector"), spec.path("nodeSelector")));
            spec.set(
                    "tolerations",
                    arr().addAll(Json.items(spec.path("tolerations")))
                            .addAll(Json.items(found.at("/scheduling/tolerations"))));
        });
        return admitted;
    }

    /** A container's own limit stands in for its request before any default does. */
    private static void addDefaults(ObjectNode container, JsonNode range) {
        JsonNode own = container.path("resources");
        ObjectNode limits = Json.merge(range.path("max"), range.path("default"));
        container.set(
                "resources",
                obj(
                        "limits", Json.merge(limits, own.path("limits")),
                        "requests",
                                Json.merge(
                                        range.path("min"),
                                        limits,
                                        range.path("defaultRequest"),
                                        own.path("limits"),
                                        own.path("requests"))));
    }

    int priorityOf(Pod pod) {
        String name = pod.spec().path("priorityClassName").asText();
        return name.matches("system-(node|cluster)-critical")
                ? SYSTEM_PRIORITY
                : lookup.find("", "PriorityClass", name)
                        .map(Item::object)
                        // Such a pod goes first in the queue, but evicts nobody.
                        .filter(found ->
                                !found.json().path("preemptionPolicy").asText().equals("Never"))
                        .map(found -> found.json().path("value").asInt())
                        .orElse(0);
    }
}
