package dev.slurmstack.feature.topology;

import static java.util.stream.Collectors.toSet;

import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Words;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.spec.Mistakes;
import dev.slurmstack.spec.PodChecks;
import dev.slurmstack.spec.PoolSpec;
import dev.slurmstack.spec.StackSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks that a layout can be carried out. Whether Slurm loads the result is for the policies to say. */
record TopologyChecks(StackSpec spec, TopologySpec topology, Mistakes mistakes) {
    void run() {
        new PodChecks(spec, mistakes).keepContainers("topology");
        if (!mistakes.isWhole("topology")) {
            return;
        }
        long sources = Stream.of(
                        topology.source().isPresent(),
                        !topology.switches().isEmpty(),
                        !topology.blocks().isEmpty())
                .filter(given -> given)
                .count();
        boolean byLabels = topology.source().equals(Optional.of(TopologySpec.Source.NODE_LABELS));
        mistakes.addIf(sources != 1, "topology", "needs exactly one of `source`, `switches` and `blocks`.");
        mistakes.addIf(
                topology.type()
                        .filter(type -> type == TopologySpec.Type.BLOCK != topology.isBlocks())
                        .isPresent(),
                "topology.type",
                "is not the type of the layout that is written out. Remove it.");
        mistakes.addIf(
                !topology.labels().isEmpty() && !byLabels,
                "topology.labels",
                "needs `source: nodeLabels`. Set that, or remove this.");
        mistakes.addIf(
                !topology.blockSizes().isEmpty() && !topology.isBlocks(),
                "topology.blockSizes",
                "is for blocks. Remove it.");
        mistakes.addIf(
                byLabels && topology.isBlocks() && topology.blockSizes().isEmpty(),
                "topology.blockSizes",
                "is required: the size of a rack is not known before launch. Add it, as [16].");
        mistakes.addIf(
                spec.externalNodes().isEmpty()
                        && spec.pools().values().stream().noneMatch(PoolSpec::isWorker)
                        && mistakes.isWhole("pools"),
                "topology",
                "there is no worker to place. Remove it.");
        topology.labels()
                .forEach(key -> Labels.fault(key, "").ifPresent(fault -> mistakes.add("topology.labels", fault)));
        if (spec.existing().isPresent()) {
            checkToldApartByLabels();
        }
        if (sources == 1 && mistakes.isWhole("pools") && mistakes.isWhole("externalNodes")) {
            checkWritten();
        }
    }

    /** A Node's labels are all that the agent goes by. */
    private void checkToldApartByLabels() {
        Map<Map<String, String>, String> owners = new HashMap<>();
        spec.pools()
                .forEach((name, pool) -> Optional.ofNullable(
                                pool.isWorker() ? owners.putIfAbsent(pool.labels(), name) : null)
                        .ifPresent(first -> mistakes.add(
                                "pools." + name + ".labels",
                                "are those of pool " + first
                                        + ", so `topology` cannot tell their nodes apart. Add a label.")));
    }

    private void checkWritten() {
        Set<String> hosts = spec.externalNodes().values().stream()
                .flatMap(nodes -> nodes.names().names().stream())
                .collect(toSet());
        List<String> groups = Stream.concat(
                        spec.pools().keySet().stream()
                                .filter(pool -> spec.pools().get(pool).isWorker()),
                        spec.externalNodes().keySet().stream())
                .toList();
        Map<String, String> homes = new HashMap<>();
        Map<String, String> parents = new HashMap<>();
        topology.members().forEach((name, members) -> {
            String path = "topology." + (topology.isBlocks() ? "blocks." : "switches.") + name;
            List<String> children = topology.isBlocks()
                    ? List.of()
                    : topology.switches().get(name).switches();
            mistakes.addIf(
                    !children.isEmpty() && !members.isEmpty(),
                    path,
                    "has both child switches and members, which Slurm refuses. Put the members under a leaf of their own.");
            children.forEach(child -> Optional.ofNullable(parents.putIfAbsent(child, name))
                    .ifPresent(first -> mistakes.add(
                            path + ".switches",
                            child + " is under " + first + " too, and a worker can have only one path. Keep one.")));
            members.pools().stream()
                    .filter(group -> !groups.contains(group))
                    .forEach(group -> mistakes.add(
                            path + ".pools",
                            "there is no worker pool " + group + ". " + Suggest.sentence(group, groups)));
            List<String> strangers = members.hosts(spec).stream()
                    .filter(host -> !hosts.contains(host))
                    .toList();
            mistakes.addIf(
                    !strangers.isEmpty(),
                    path + ".nodes",
                    Words.some(strangers)
                            + " is no worker and no external node. Workers are named <pool>-0, <pool>-1 and so on.");
            members.workerPools(spec).forEach(pool -> checkWhole(path, name, pool, members, homes));
        });
    }

    private void checkWhole(
            String path, String unit, String pool, TopologySpec.Members members, Map<String, String> homes) {
        Set<String> written = members.written().collect(toSet());
        String other = homes.putIfAbsent(pool, unit);
        boolean whole = members.pools().contains(pool)
                || IntStream.range(0, spec.pools().get(pool).size())
                        .allMatch(index -> written.contains(pool + "-" + index));
        mistakes.addIf(
                other != null || !whole,
                path,
                "splits the pool " + pool + (other == null ? "" : " with " + other)
                        + ". Worker names move between a pool's Nodes, so name all of it here, as `pools: [" + pool
                        + "]`, or use `source: nodeLabels`.");
    }
}
