package dev.slurmstack.rehearsal.cluster;

import static java.util.stream.Collectors.toSet;

import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.PoolNodes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Adds pools to the local cluster as Node objects, and takes them away. */
public final class Nodes {
    private final Api api;
    private final Map<String, List<KubeObject>> byOwner = new HashMap<>();

    public Nodes(Api api) {
        this.api = api;
    }

    /** Makes these the owner's only Nodes. One that stays the same keeps its pods. */
    public synchronized void set(String owner, List<KubeObject> nodes) {
        List<KubeObject> before = byOwner.getOrDefault(owner, List.of());
        before.stream().filter(node -> !nodes.contains(node)).forEach(this::remove);
        // A group's replacement comes before the old one goes, and has the same names.
        Set<String> names = nodes.stream().map(KubeObject::name).collect(toSet());
        byOwner.replaceAll((other, theirs) -> other.equals(owner) ? theirs : yielding(theirs, names));
        nodes.stream().filter(node -> !before.contains(node)).forEach(api::create);
        byOwner.put(owner, nodes);
    }

    private List<KubeObject> yielding(List<KubeObject> nodes, Set<String> names) {
        nodes.stream().filter(node -> names.contains(node.name())).forEach(this::remove);
        return nodes.stream().filter(node -> !names.contains(node.name())).toList();
    }

    private void remove(KubeObject node) {
        api.delete(node);
        api.client()
                .pods()
                .inAnyNamespace()
                .withField("spec.nodeName", node.name())
                .list()
                .getItems()
                .forEach(pod -> api.client().resource(pod).withGracePeriod(0).delete());
    }

    /** The pools that have been set, with or without nodes. */
    public synchronized int owners() {
        return byOwner.size();
    }

    public synchronized Optional<String> poolOf(String nodeName) {
        return byOwner.values().stream()
                .flatMap(List::stream)
                .filter(node -> node.name().equals(nodeName))
                .map(node -> node.annotation(PoolNodes.ANNOTATION))
                .findFirst();
    }
}
