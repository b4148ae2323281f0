package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Unknown;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.schedule.Schedule;
import dev.slurmstack.slurm.AllowedValues;
import dev.slurmstack.slurm.ConfLine;
import dev.slurmstack.slurm.SettingConflicts;
import dev.slurmstack.slurm.Settings;
import dev.slurmstack.slurm.SlurmBuild;
import dev.slurmstack.slurm.SlurmKeys.Fault;
import dev.slurmstack.slurm.TopologyFiles;
import java.util.List;
import java.util.stream.Stream;

/** Settings that parse, and on which slurmctld or slurmd then exits. */
final class SlurmStarts implements Rule {
    @Override
    public About about() {
        return new About(
                "slurm-starts",
                Level.MANDATORY,
                "Slurm can start with its settings. Each plugin exists, each keyword and time is valid, and no two settings exclude each other. If another release of Slurm or an image of yours might accept a setting, the finding is advisory.",
                "Correct the setting, or leave it out. In a stack file it is under `slurmConf` or `partitions`.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        model.slurm()
                .forEach(cluster -> cluster.knownConf().ifPresent(file -> check(cluster, file.holder(), verdicts)));
    }

    private static void check(SlurmModel cluster, Item holder, Verdicts verdicts) {
        SlurmBuild build = cluster.build();
        Settings conf = Settings.ofCluster(cluster.conf());
        Settings cgroups = Settings.of(cluster.file("cgroup.conf").filter(file -> !Unknown.in(file.text())).stream()
                .flatMap(file -> ConfLine.parseAll(file.text()).stream()));
        Stream<Fault> ofCluster = faults(
                "In slurm.conf, ",
                AllowedValues.ofCluster(conf, build),
                new SettingConflicts(conf, cgroups).ofCluster(),
                build);
        Stream<Fault> ofPartitions = Settings.ofPartitions(cluster.conf()).stream()
                .flatMap(partition -> faults(
                        "In the partition " + partition.partitionName() + ", ",
                        AllowedValues.ofPartition(partition, build),
                        missingTopology(partition, cluster),
                        build));
        Stream.concat(
                        Stream.concat(
                                ofCluster,
                                faults(
                                        "In cgroup.conf, ",
                                        AllowedValues.ofCgroups(cgroups, build),
                                        Stream.empty(),
                                        build)),
                        ofPartitions)
                .forEach(fault ->
                        verdicts.certainIf(fault.certain() && cluster.whole()).fails(holder, fault.message()));
    }

    /** Only topology.yaml gives topologies names. */
    private static Stream<String> missingTopology(Settings partition, SlurmModel cluster) {
        String defined =
                cluster.file(TopologyFiles.YAML).map(SlurmModel.File::text).orElse("default");
        return partition.get("Topology").filter(name -> !defined.contains(name) && !Unknown.in(defined)).stream()
                .map(name -> "Topology=" + name + " needs a topology of that name in " + TopologyFiles.YAML + ".");
    }

    /** A misspelt word would also look like a conflict, so it comes alone. Older releases let some conflicts pass. */
    private static Stream<Fault> faults(
            String where, Stream<Fault> ofValues, Stream<String> conflicts, SlurmBuild build) {
        List<Fault> values = ofValues.toList();
        Stream<Fault> together = values.stream().anyMatch(Fault::certain)
                ? Stream.empty()
                : conflicts.map(conflict -> new Fault(conflict + " Slurm does not start like this.", build.isRecent()));
        return Stream.concat(values.stream(), together)
                .map(fault -> new Fault(where + fault.message(), fault.certain()));
    }
}
