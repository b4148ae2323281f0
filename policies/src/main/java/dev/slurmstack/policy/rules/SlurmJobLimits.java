package dev.slurmstack.policy.rules;

import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.schedule.Schedule;
import dev.slurmstack.slurm.Settings;

/** Defaults and limits under which slurmctld runs, and a plain job does not. */
final class SlurmJobLimits implements Rule {
    @Override
    public About about() {
        return new About(
                "slurm-job-limits",
                Level.MANDATORY,
                "A job with no options can run in each partition, because its default memory and CPUs fit on some node and within the limits. A closed partition, or a default time above the time limit, gives an advisory finding.",
                "Correct or remove the setting. Slurm counts memory in MiB, and a stack file derives the defaults of memory and CPUs where you set none.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        model.slurm()
                .forEach(cluster ->
                        cluster.knownConf().ifPresent(file -> check(cluster, file.holder(), schedule, verdicts)));
    }

    private static void check(SlurmModel cluster, Item holder, Schedule schedule, Verdicts verdicts) {
        Settings conf = Settings.ofCluster(cluster.conf());
        var nodes = new PartitionNodes(cluster, schedule);
        // A submit plugin may give each job a request of its own.
        boolean seen = cluster.whole() && !conf.mentions("JobSubmitPlugins", "lua") && !conf.isOn("CliFilterPlugins");
        for (Settings partition : Settings.ofPartitions(cluster.conf())) {
            new PlainJob(conf, partition, nodes.of(partition))
                    .faults()
                    .forEach(fault -> verdicts.certainIf(fault.certain() && seen)
                            .fails(holder, "In the partition " + partition.partitionName() + ", " + fault.message()));
        }
    }
}
