package dev.slurmstack.policy.model;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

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
    private static final String NAMESPACE_NAME = "kubernetes.io/metadata.name";

    private final List<Item> items;
    private final Map<String, Item> byId = new HashMap<>();
    private final Map<String, List<Item>> byKind;
    private final Set<String> wholeNamespaces;
    private final boolean wholeCluster;
    private final Set<String> sketchedOwners;
    private final Set<String> sketchedNamespaces;
    private final int kubernetesMinor;

    /**
     * @param wholeNamespaces those that hold nothing but what is here
     * @param wholeCluster whether the cluster is new, and all that is installed in it is here
     * @param sketchedOwners the releases and add-ons that are known only by our profile of them
     */
    public ObjectLookup(
            List<Item> items,
            Set<String> wholeNamespaces,
            boolean wholeCluster,
            Set<String> sketchedOwners,
            int kubernetesMinor) {
        this.sketchedOwners = Set.copyOf(sketchedOwners);
        this.kubernetesMinor = kubernetesMinor;
        sketchedNamespaces = items.stream()
                .filter(this::isSketch)
                .map(item -> item.object().namespace())
                .collect(toSet());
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

    /** Other projects have kinds named Role, Service and NetworkPolicy too. */
    public List<Item> ofKind(String group, String kind) {
        return ofKind(kind).stream()
                .filter(item -> item.object().group().equals(group))
                .toList();
    }

    /** Whether it stands in for a chart's object. Its placement and requests are right, and most else is left out. */
    public boolean isSketch(Item item) {
        return item.madeFrom().isEmpty()
                && sketchedOwners.contains(item.origin().owner());
    }

    /** Whether even the objects that a profile leaves out, such as Services and accounts, are all here. */
    public boolean seesEveryKindIn(String namespace) {
        return seesAllOf(namespace) && !sketchedNamespaces.contains(namespace);
    }

    /** Whether a cluster-wide object of this name may be one that a profile leaves out. Charts name theirs after the release. */
    public boolean mayBeOfSketch(String name) {
        return sketchedOwners.stream().anyMatch(owner -> name.contains(owner.substring(owner.indexOf(' ') + 1)));
    }

    /** The 35 of 1.35. */
    public int kubernetesMinor() {
        return kubernetesMinor;
    }

    /** Whether a namespace is selected, whatever labels it has that we do not see. */
    public boolean surelySelects(Selector selector, String namespace) {
        return maySelect(selector, namespace)
                && (writtenNamespace(namespace).isPresent()
                        || selector.only(key -> !key.equals(NAMESPACE_NAME))
                                .requirements()
                                .isEmpty());
    }

    public boolean maySelect(Selector selector, String namespace) {
        return (writtenNamespace(namespace).isPresent() ? selector : selector.only(NAMESPACE_NAME::equals))
                .matches(labelsOf(namespace));
    }

    /** Those that are known. */
    public Map<String, String> labelsOf(String namespace) {
        Map<String, String> labels = new HashMap<>(
                writtenNamespace(namespace).map(KubeObject::labels).orElse(Map.of()));
        labels.put(NAMESPACE_NAME, namespace);
        return labels;
    }

    private Optional<KubeObject> writtenNamespace(String name) {
        return find("", "Namespace", name).filter(Item::isWhole).map(Item::object);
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
