package dev.slurmstack.policy.read;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Words;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.admit.LimitRange;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Pod;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the API server adds to a pod from other objects: LimitRanges, its RuntimeClass and its PriorityClass. */
final class Admission {
    private static final int SYSTEM_PRIORITY = 2_000_000_000;
    private static final Set<String> SYSTEM_CLASSES = Set.of("system-node-critical", "system-cluster-critical");

    private final ObjectLookup lookup;
    private final boolean extendedResourceToleration;
    private final Map<String, List<LimitRange>> ranges;
    private final Optional<String> defaultPriorityClass;

    Admission(ObjectLookup lookup, boolean extendedResourceToleration) {
        this.lookup = lookup;
        this.extendedResourceToleration = extendedResourceToleration;
        ranges = LimitRange.byNamespace(lookup);
        defaultPriorityClass = lookup.ofKind("PriorityClass").stream()
                .map(Item::object)
                .filter(found -> Json.isTrue(found.json().path("globalDefault")))
                .min(Comparator.comparingInt(found -> found.json().path("value").asInt()))
                .map(KubeObject::name);
    }

    boolean extendedResourceToleration() {
        return extendedResourceToleration;
    }

    JsonNode admit(String namespace, JsonNode template) {
        List<LimitRange> own = ranges.getOrDefault(namespace, List.of());
        Optional<JsonNode> runtime = lookup.find(
                        "",
                        "RuntimeClass",
                        template.at("/spec/runtimeClassName").asText())
                .map(item -> item.object().json());
        if (own.isEmpty() && runtime.isEmpty() && defaultPriorityClass.isEmpty()
                || !template.path("spec").isObject()) {
            return template;
        }
        ObjectNode admitted = template.deepCopy();
        ObjectNode spec = admitted.withObject("/spec");
        if (!own.isEmpty()) {
            settleOwnRequests(admitted);
            addDefaults(admitted, own);
        }
        defaultPriorityClass
                .filter(name -> Json.text(spec.path("priorityClassName")).isEmpty())
                .ifPresent(name -> spec.put("priorityClassName", name));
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

    /** A pod with limits of its own gets its requests from its containers as they are before any LimitRange. */
    private static void settleOwnRequests(ObjectNode template) {
        if (template.at("/spec/resources") instanceof ObjectNode own
                && !own.path("limits").isEmpty()) {
            Resources implied =
                    Pod.read(template).ownRequests().only(Set.of(Resources.CPU, Resources.MEMORY)::contains);
            own.set("requests", Json.merge(implied.toJson(), own.path("requests")));
        }
    }

    private static void addDefaults(ObjectNode template, List<LimitRange> ranges) {
        List<String> notes = new ArrayList<>();
        Stream.of("containers", "initContainers")
                .flatMap(field -> Json.items(template.path("spec").path(field)).stream())
                .filter(JsonNode::isObject)
                .forEach(container -> ranges.forEach(
                        range -> addDefaults((ObjectNode) container, range).ifPresent(notes::add)));
        if (!notes.isEmpty()) {
            template.set(
                    "metadata",
                    Json.merge(
                            template.path("metadata"),
                            obj("annotations", obj(Pod.DEFAULTS_NOTE, Words.some(notes, "; ")))));
        }
    }

    /** Says what was added. A container's own limit stands in for its request before any default does. */
    private static Optional<String> addDefaults(ObjectNode container, LimitRange range) {
        JsonNode own = container.path("resources");
        ObjectNode ownRequests = Json.merge(own.path("limits"), own.path("requests"));
        Resources limits =
                range.defaultLimits().only(name -> !own.path("limits").has(name));
        Resources requests = range.defaultRequests().only(name -> !ownRequests.has(name));
        container.set(
                "resources",
                Json.merge(obj("limits", limits, "requests", requests), own, obj("requests", ownRequests)));
        String added = Stream.concat(described("a request of ", requests), described("a limit of ", limits))
                .collect(joining(", "));
        return added.isEmpty()
                ? Optional.empty()
                : Optional.of(range.item().object().ref() + " gives its container "
                        + container.path("name").asText() + " " + added);
    }

    private static Stream<String> described(String start, Resources amounts) {
        return amounts.amounts().keySet().stream()
                .map(name -> start + Resources.format(name, amounts.get(name)) + " " + name);
    }

    int priorityOf(Pod pod) {
        String name = pod.spec().path("priorityClassName").asText();
        return SYSTEM_CLASSES.contains(name)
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
