package dev.slurmstack.kube;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where a pod may run. */
public record Placement(List<Toleration> tolerations, Map<String, String> nodeSelector, Optional<ObjectNode> affinity)
        implements JsonValue {
    public static final List<String> FIELDS = List.of("tolerations", "nodeSelector", "affinity");
    public static final Placement ANYWHERE = new Placement(List.of(), Map.of(), Optional.empty());

    /** Reads a pod's spec, or chart values of the same shape. */
    public static Placement read(JsonNode pod) {
        return new Placement(
                Json.list(pod.path("tolerations"), Toleration::read),
                Json.textMap(pod.path("nodeSelector")),
                pod.path("affinity") instanceof ObjectNode affinity && !affinity.isEmpty()
                        ? Optional.of(affinity)
                        : Optional.empty());
    }

    /** Tolerations add up. A selector or an affinity of the other takes the place of both of ours. */
    public Placement refinedBy(Placement other) {
        Placement selects = other.nodeSelector.isEmpty() && other.affinity.isEmpty() ? this : other;
        return new Placement(tolerations, selects.nodeSelector, selects.affinity).tolerating(other.tolerations);
    }

    public Placement tolerating(List<Toleration> more) {
        return new Placement(
                Stream.concat(tolerations.stream(), more.stream()).distinct().toList(), nodeSelector, affinity);
    }

    /** The placement of a pod that must meet both. Where both select one label, this one's value stays. */
    public Placement and(Placement other) {
        Placement more = other.missingFrom(this);
        Map<String, String> selector = new TreeMap<>(more.nodeSelector);
        selector.putAll(nodeSelector);
        Optional<ObjectNode> both =
                Stream.concat(affinity.stream(), more.affinity.stream()).reduce(NodeAffinity::both);
        return new Placement(tolerations, selector, both).tolerating(more.tolerations);
    }

    /** The parts of this placement that a pod with the other lacks. */
    public Placement missingFrom(Placement other) {
        Map<String, String> selector = new TreeMap<>(nodeSelector);
        selector.keySet().removeAll(other.nodeSelector.keySet());
        return new Placement(
                tolerations.stream()
                        .filter(own -> other.tolerations.stream().noneMatch(found -> found.covers(own)))
                        .toList(),
                selector,
                affinity.filter(own -> other.affinity
                        .filter(found -> Json.contains(found, own))
                        .isEmpty()));
    }

    public Placement sharedWith(Placement other) {
        return missingFrom(missingFrom(other));
    }

    public boolean admits(PoolNodes pool) {
        return pool.taints().stream().noneMatch(taint -> taint.keepsOut(tolerations))
                && IntStream.range(0, Math.max(1, pool.zones().size()))
                        .mapToObj(pool::node)
                        .anyMatch(this::selects);
    }

    private boolean selects(KubeObject node) {
        return Labels.contain(node.labels(), nodeSelector)
                && affinity.flatMap(NodeAffinity::ofPod)
                        .map(required -> required.matches(node.name(), node.labels()))
                        .orElse(true);
    }

    @Override
    public ObjectNode toJson() {
        return obj("tolerations", tolerations, "nodeSelector", nodeSelector, "affinity", affinity);
    }
}
