package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.model.SlurmTopology;
import dev.slurmstack.policy.schedule.Schedule;
import dev.slurmstack.slurm.Topology;
import dev.slurmstack.slurm.TopologyFiles;
import java.util.List;
import java.util.Optional;

/** What makes slurmctld exit as it reads its topology. */
final class TopologyValid implements Rule {
    private static final int MOST_REPORTED = 20;
    private static final List<String> PLUGINS =
            List.of("tree", "block", "flat", "ring", "torus3d", "3d_torus", "hypercube", "default", "none");

    @Override
    public About about() {
        return new About(
                "topology-valid",
                Level.MANDATORY,
                "The deployed version of Slurm can load the topology. Its file exists, no switch or block is repeated or undefined, there is no cycle, and all sizes and names are allowed.",
                "Correct the topology file, or set TopologyPlugin to match it.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (SlurmModel cluster : model.slurm()) {
            Optional<SlurmTopology> loaded = SlurmTopology.of(cluster);
            loaded.ifPresent(topology -> topology.faults().stream()
                    .limit(MOST_REPORTED)
                    .forEach(fault -> verdicts.fails(
                            topology.holder(),
                            "Slurm " + cluster.version() + " refuses its " + topology.fileName() + ". " + fault)));
            cluster.file(SlurmModel.CONF).ifPresent(conf -> {
                Optional<String> misspelt = cluster.setting("TopologyPlugin")
                        .filter(name -> !PLUGINS.contains(name.replaceFirst("^topology/", ""))
                                && !name.contains("$")
                                && !Unknown.in(name));
                if (misspelt.isPresent()) {
                    verdicts.fails(
                            conf.holder(),
                            "Slurm has no TopologyPlugin " + misspelt.get() + ". "
                                    + Suggest.sentence(
                                            misspelt.get(),
                                            PLUGINS.stream()
                                                    .map(name -> "topology/" + name)
                                                    .toList()));
                } else if (loaded.isEmpty()) {
                    checkAbsent(cluster, conf.holder(), verdicts);
                } else if (loaded.get().faults().isEmpty()) {
                    List<String> names = loaded.get().topologies().stream()
                            .map(Topology::name)
                            .toList();
                    cluster.lines("PartitionName")
                            .forEach(line -> line.get("Topology")
                                    .filter(name -> !names.contains(name))
                                    .ifPresent(name -> verdicts.fails(
                                            conf.holder(),
                                            "The partition " + line.subject() + " names the topology " + name
                                                    + ", which is not defined. " + Suggest.sentence(name, names))));
                }
            });
        }
    }

    private static void checkAbsent(SlurmModel cluster, Item conf, Verdicts verdicts) {
        Optional<SlurmModel.File> unused = cluster.file(TopologyFiles.CONF).or(() -> cluster.file(TopologyFiles.YAML));
        boolean plugin = SlurmTopology.plugin(cluster).isPresent();
        if (unused.filter(file -> Unknown.in(file.text())).isPresent() || plugin && !cluster.whole()) {
            verdicts.notChecked(conf.object().ref(), "its topology file is not at hand");
        } else if (plugin) {
            verdicts.fails(
                    conf,
                    "slurm.conf sets TopologyPlugin="
                            + cluster.setting("TopologyPlugin").orElseThrow() + ", and there is no topology.conf"
                            + (unused.isPresent()
                                    ? ". Slurm " + cluster.version() + " does not read topology.yaml."
                                    : "."));
        } else if (unused.isPresent() && cluster.whole()) {
            verdicts.inDoubt()
                    .fails(
                            unused.get().holder(),
                            "Slurm " + cluster.version()
                                    + " ignores its topology file, because slurm.conf sets no TopologyPlugin for it.");
        }
    }
}
