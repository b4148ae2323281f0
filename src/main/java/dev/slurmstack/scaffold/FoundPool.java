package dev.slurmstack.scaffold;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.kube.Taint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Nodes that are alike, and the labels that select them and no others.
 *
 * @param labels empty where no labels do
 */
record FoundPool(List<ListedNode> nodes, Optional<Map<String, String>> labels) {
    private static final double MEMORY_SPREAD = 1.1;

    /** Labels that an upgrade or a reboot changes, after which the pool would have no node. */
    private static final Pattern UNSTEADY = Pattern.compile(
            "(?i).*(version|image|driver|cuda|kernel|timestamp|os_release|ami|boot|launchtemplate|gpu\\.deploy|beta\\.).*");

    /** The clearest first. */
    private static final List<String> PREFERRED = List.of(
            ".*(pool|nodegroup)",
            "node-role.*|role",
            Pattern.quote(Labels.INSTANCE_TYPE),
            "[^/]*",
            "nvidia.com/gpu.product",
            "(?!topology).*",
            ".*");

    static List<FoundPool> among(List<ListedNode> usable) {
        List<List<ListedNode>> groups = new ArrayList<>();
        usable.stream()
                .collect(groupingBy(ListedNode::kind, LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(alike -> {
                    long least = 0;
                    for (ListedNode node : alike.stream()
                            .sorted(Comparator.comparing(one -> one.capacity().get(Resources.MEMORY)))
                            .toList()) {
                        if (node.capacity().get(Resources.MEMORY) > least * MEMORY_SPREAD) {
                            least = node.capacity().get(Resources.MEMORY);
                            groups.add(new ArrayList<>());
                        }
                        groups.get(groups.size() - 1).add(node);
                    }
                });
        return groups.stream()
                .map(nodes -> new FoundPool(nodes, selector(nodes, usable)))
                .toList();
    }

    private static Optional<Map<String, String>> selector(List<ListedNode> nodes, List<ListedNode> all) {
        ListedNode first = nodes.get(0);
        Set<String> own = nodes.stream().map(node -> node.node().name()).collect(Collectors.toSet());
        // A taint, or the lack of its accelerator, keeps a worker off a node as well as a label does.
        List<ListedNode> rivals = all.stream()
                .filter(other -> !own.contains(other.node().name())
                        && first.taints().containsAll(other.taints())
                        && first.accelerator()
                                .map(name -> other.offers().get(name) > 0)
                                .orElse(true))
                .collect(Collectors.toCollection(ArrayList::new));
        Map<String, String> shared = new TreeMap<>(first.node().labels());
        nodes.forEach(node -> shared.entrySet().retainAll(node.node().labels().entrySet()));
        shared.keySet()
                .removeIf(key ->
                        key.equals(Labels.HOSTNAME) || UNSTEADY.matcher(key).matches());

        Map<String, String> chosen = new TreeMap<>();
        for (String pattern : PREFERRED) {
            shared.forEach((key, value) -> {
                // A pool's own label is kept even with no rival, so that a later pool is none either.
                if (key.matches(pattern)
                        && (rivals.removeIf(other ->
                                        !value.equals(other.node().labels().get(key)))
                                || chosen.isEmpty() && PREFERRED.indexOf(pattern) < 3)) {
                    chosen.put(key, value);
                }
            });
        }
        return Optional.of(chosen).filter(labels -> rivals.isEmpty());
    }

    /** Itself, or a pool for each node where only their names tell them from others. */
    Stream<FoundPool> selectable() {
        return labels.isPresent()
                ? Stream.of(this)
                : nodes.stream()
                        .map(node -> new FoundPool(
                                List.of(node),
                                Optional.of(Map.of(
                                        Labels.HOSTNAME,
                                        node.node()
                                                .labels()
                                                .getOrDefault(
                                                        Labels.HOSTNAME,
                                                        node.node().name())))));
    }

    ListedNode first() {
        return nodes.get(0);
    }

    /** What every node offers. */
    Resources offers() {
        return nodes.stream().map(ListedNode::offers).reduce(Resources::common).orElseThrow();
    }

    String suggestedName() {
        Map<String, String> selector = labels.orElse(Map.of());
        return Stream.of(
                        selector.getOrDefault(Labels.HOSTNAME, "").split("\\.")[0],
                        first().node().pool(),
                        selector.getOrDefault("role", ""),
                        first().accelerator()
                                .flatMap(ListedNode::vendorOf)
                                .map(Vendor::gres)
                                .orElse("cpu"))
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElseThrow();
    }

    ObjectNode toJson(boolean system) {
        Resources offers = offers();
        Optional<ObjectNode> accelerator = first().accelerator().map(name -> {
            Vendor vendor = ListedNode.vendorOf(name).orElseThrow();
            return obj(
                    "vendor",
                    vendor.name().toLowerCase(Locale.ROOT),
                    "resource",
                    Json.when(!name.equals(vendor.resource()), name));
        });
        return obj(
                "role",
                Json.when(system, "system"),
                "size",
                nodes.size(),
                "labels",
                labels.filter(found -> !found.isEmpty()),
                "taints",
                Json.when(
                        !first().taints().isEmpty(),
                        first().taints().stream().map(Taint::toString).toList()),
                "cpus",
                Json.when(!system, (first().capacity().get(Resources.CPU) + 999) / 1000),
                "allocatable",
                offers.only(name -> offers.get(name) > 0),
                "accelerator",
                accelerator);
    }
}
