package dev.slurmstack.feature.topology;

import dev.slurmstack.charts.AgentRow;
import dev.slurmstack.eks.Allocatable;
import dev.slurmstack.eks.NetworkLayers;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.plan.Partitions;
import dev.slurmstack.plan.Pool;
import dev.slurmstack.plan.Site;
import dev.slurmstack.slurm.Hostlist;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays out switches or blocks from one of the three sources. */
final class TopologyLayout {
    private static final String UNLABELLED = "-unlabelled";

    private final Site site;
    private final TopologySpec spec;
    private final Map<String, SortedSet<String>> children = new TreeMap<>();
    private final Map<String, List<String>> nodes = new LinkedHashMap<>();
    private final List<AgentRow> rows = new ArrayList<>();
    private final SortedSet<Integer> leafSizes = new TreeSet<>();

    TopologyLayout(Site site, TopologySpec spec) {
        this.site = site;
        this.spec = spec;
        if (spec.source().isEmpty()) {
            asWritten();
        } else {
            site.workers().forEach(spec.source().get() == TopologySpec.Source.POOLS ? this::byPool : this::byLabels);
            // Nothing says that hosts elsewhere share a switch with any pod.
            site.spec()
                    .externalNodes()
                    .forEach((name, hosts) -> leaf(
                            name,
                            List.of(Partitions.hosts(hosts)),
                            hosts.names().names().size()));
        }
    }

    private void asWritten() {
        Map<String, String> parents = new HashMap<>();
        spec.switches()
                .forEach((name, written) -> written.switches().forEach(child -> {
                    parents.put(child, name);
                    link(name, child);
                }));
        spec.members().forEach((name, members) -> {
            List<Pool> pools = site.workers().stream()
                    .filter(pool -> members.workerPools(site.spec()).contains(pool.name()))
                    .toList();
            List<String> hosts = members.hosts(site.spec());
            if (!children.containsKey(name)) {
                leaf(
                        name,
                        Stream.concat(pools.stream().flatMap(TopologyLayout::names), Hostlist.compress(hosts).stream())
                                .toList(),
                        hosts.size()
                                + pools.stream()
                                        .mapToInt(pool -> pool.nodes().size())
                                        .sum());
            }
            // The limit ends a cycle, which the policies then report.
            List<String> path = new ArrayList<>(Stream.iterate(name, Objects::nonNull, parents::get)
                    .limit(parents.size() + 1L)
                    .toList());
            Collections.reverse(path);
            pools.forEach(pool -> rows.add(new AgentRow(pool.selector(), path, "", List.of(), 0)));
        });
    }

    private void byPool(Pool pool) {
        leaf(pool.name(), names(pool).toList(), pool.nodes().size());
        Optional<String> parent = sharedNetwork(pool).filter(zone -> !spec.isBlocks());
        parent.ifPresent(zone -> link(zone, pool.name()));
        rows.add(new AgentRow(
                pool.selector(),
                Stream.concat(parent.stream(), Stream.of(pool.name())).toList(),
                "",
                List.of(),
                0));
    }

    private void byLabels(Pool pool) {
        List<String> labels = !spec.labels().isEmpty()
                ? spec.labels()
                : pool.group().map(group -> NetworkLayers.of(group.type())).orElse(NetworkLayers.USUAL);
        String fallback = pool.name() + UNLABELLED;
        if (spec.isBlocks()) {
            // Slurm makes no block on the fly. In the worst case each node is in a rack of its own.
            int slots = labels.isEmpty() ? 0 : pool.nodes().size();
            IntStream.range(0, slots).forEach(slot -> leaf(pool.name() + "-block" + slot, List.of(), 0));
            leaf(fallback, List.of(), 0);
            rows.add(new AgentRow(
                    pool.selector(),
                    List.of(fallback),
                    pool.name() + "-block",
                    slots == 0 ? List.of() : labels,
                    slots));
            return;
        }
        // One switch cannot be a leaf for one family and a parent for another.
        boolean deeper = spec.labels().isEmpty() && labels.size() > NetworkLayers.USUAL.size();
        String root = sharedNetwork(pool)
                .filter(zone -> !deeper)
                .orElse(spec.labels().isEmpty() || pool.group().isPresent() ? pool.name() : "root");
        leaf(fallback, List.of(), 0);
        link(root, fallback);
        rows.add(new AgentRow(pool.selector(), List.of(root, fallback), root, labels, 0));
    }

    /** The zone whose other pools it can talk to as well as to itself. With no zone known, we do not assume that. */
    private static Optional<String> sharedNetwork(Pool pool) {
        return pool.nodes().zones().stream()
                .findFirst()
                .or(() -> Optional.ofNullable(pool.nodes().labels().get(Labels.ZONE)))
                .filter(zone -> pool.nodes().allocatable().get(Allocatable.EFA) == 0)
                .map(zone -> "zone_" + zone.replace('.', '-'));
    }

    private static Stream<String> names(Pool pool) {
        return pool.nodes().size() == 0
                ? Stream.empty()
                : Stream.of(Hostlist.range(pool.name() + "-", pool.nodes().size()));
    }

    private void link(String parent, String child) {
        children.computeIfAbsent(parent, name -> new TreeSet<>()).add(child);
    }

    private void leaf(String name, List<String> hostlists, int size) {
        nodes.put(name, hostlists);
        leafSizes.add(size);
    }

    Map<String, String> units() {
        Map<String, String> units = new LinkedHashMap<>();
        nodes.forEach((name, hostlists) ->
                units.put(name, hostlists.isEmpty() ? "" : "Nodes=" + String.join(",", hostlists)));
        children.forEach((name, below) -> units.put(name, "Switches=" + String.join(",", below)));
        return units;
    }

    List<AgentRow> rows() {
        return rows;
    }

    int smallestLeaf() {
        return leafSizes.stream().filter(size -> size > 0).findFirst().orElse(1);
    }
}
