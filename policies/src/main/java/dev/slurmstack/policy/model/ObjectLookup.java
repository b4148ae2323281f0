package dev.slurmstack.policy.model;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.kube.KubeObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The objects of a cluster by name, and how much of the cluster they are. */
public final class ObjectLookup {
    private final List<Item> items;
    private final Map<String, Item> byId = new HashMap<>();
    private final Map<String, List<Item>> byKind;
    private final Set<String> wholeNamespaces;
    private final boolean wholeCluster;

    /**
     * @param wholeNamespaces those that hold nothing but what is here
     * @param wholeCluster whether the cluster is new, and all that is installed in it is here
     */
    public ObjectLookup(List<Item> items, Set<String> wholeNamespaces, boolean wholeCluster) {
        this.items = List.copyOf(items);
        this.wholeNamespaces = Set.copyOf(wholeNamespaces);
        this.wholeCluster = wholeCluster;
        items.forEach(item -> byId.put(item.object().id(), item));
        byKind = items.stream().collect(groupingBy(item -> item.object().kind()));
    }

    public List<Item> items() {
        return items;
    }

    public List<Item> ofKind(String kind) {
        return byKind.getOrDefault(kind, List.of());
    }

    public Optional<Item> find(String namespace, String kind, String name) {
        return Optional.ofNullable(byId.get(namespace + "/" + kind + "/" + name));
    }

    public boolean seesAllOf(String namespace) {
        return wholeNamespaces.contains(namespace);
    }

    public boolean seesWholeCluster() {
        return wholeCluster;
    }

    /** The PersistentVolume that a claim names. */
    public Optional<KubeObject> volumeOf(JsonNode claimSpec) {
        return find("", "PersistentVolume", claimSpec.path("volumeName").asText())
                .map(Item::object);
    }

    /** The class that a claim names, or the default one if it leaves that open. */
    public Optional<Item> classOf(JsonNode claimSpec) {
        return claimSpec.hasNonNull("storageClassName")
                ? find("", "StorageClass", claimSpec.path("storageClassName").asText())
                : ofKind("StorageClass").stream()
                        .filter(item -> item.object()
                                .annotation("storageclass.kubernetes.io/is-default-class")
                                .equals("true"))
                        .findFirst();
    }

    /** The claims that a workload mounts or makes, as far as they are known. */
    public List<JsonNode> claimsOf(Workload workload) {
        return Stream.concat(
                        workload.pod().claims().stream()
                                .flatMap(name -> find(workload.namespace(), "PersistentVolumeClaim", name).stream())
                                .map(item -> item.object().json()),
                        workload.claimTemplates().stream())
                .toList();
    }
}
