package dev.slurmstack.policy.model;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.slurm.ConfLine;
import dev.slurmstack.slurm.SlurmVersion;
import dev.slurmstack.slurm.Topology;
import dev.slurmstack.slurm.TopologyFaults;
import dev.slurmstack.slurm.TopologyFiles;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The topologies that a cluster's controller would load.
 *
 * @param holder the object in which the user changes them
 * @param faults why it would not start; if there are any, the topologies cannot be trusted
 */
public record SlurmTopology(String fileName, Item holder, List<Topology> topologies, List<String> faults) {
    /** Empty if the cluster has none, or if its file is not at hand. */
    public static Optional<SlurmTopology> of(SlurmModel cluster) {
        Optional<SlurmModel.File> yaml = cluster.file(TopologyFiles.YAML)
                .filter(file -> cluster.version().has(SlurmVersion.DYNAMIC_TOPOLOGY));
        if (yaml.or(() -> cluster.file(TopologyFiles.CONF))
                .filter(file -> Unknown.in(file.text()))
                .isPresent()) {
            return Optional.empty();
        }
        return yaml.map(file -> fromYaml(cluster, file))
                .or(() -> cluster.file(TopologyFiles.CONF)
                        .flatMap(file -> kindOf(cluster, file)
                                .map(kind -> judged(
                                        cluster,
                                        TopologyFiles.CONF,
                                        file,
                                        List.of(TopologyFiles.readConf(file.text(), kind))))));
    }

    public static Optional<Topology.Kind> plugin(SlurmModel cluster) {
        return cluster.setting("TopologyPlugin")
                .flatMap(name -> Stream.of(Topology.Kind.TREE, Topology.Kind.BLOCK)
                        .filter(kind -> name.toUpperCase(Locale.ROOT).endsWith(kind.name()))
                        .findFirst());
    }

    /** With no slurm.conf to say, the file's own keys do. */
    private static Optional<Topology.Kind> kindOf(SlurmModel cluster, SlurmModel.File file) {
        return cluster.file(SlurmModel.CONF).isPresent()
                ? plugin(cluster)
                : Optional.of(
                        ConfLine.parseAll(file.text()).stream().anyMatch(line -> line.startsWith("BlockName"))
                                ? Topology.Kind.BLOCK
                                : Topology.Kind.TREE);
    }

    private static SlurmTopology fromYaml(SlurmModel cluster, SlurmModel.File file) {
        try {
            return judged(cluster, TopologyFiles.YAML, file, TopologyFiles.readYaml(file.text()));
        } catch (BadInput e) {
            return new SlurmTopology(TopologyFiles.YAML, file.holder(), List.of(), List.of(e.getMessage()));
        }
    }

    private static SlurmTopology judged(
            SlurmModel cluster, String name, SlurmModel.File file, List<Topology> topologies) {
        Set<String> known = cluster.staticNodes().keySet();
        Set<String> names = new HashSet<>();
        Stream<String> repeated = topologies.stream()
                .filter(topology -> !names.add(topology.name()))
                .map(topology -> "The topology " + topology.name() + " is defined twice.");
        Stream<String> own = topologies.stream()
                .flatMap(topology ->
                        TopologyFaults.of(topology, cluster.version(), node -> known.contains(node) || !cluster.whole())
                                .stream());
        return new SlurmTopology(
                name, file.holder(), topologies, Stream.concat(repeated, own).toList());
    }
}
