package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Unknown;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.stream.Stream;

/** slurmctld exits on what only slurmdbd can provide. */
final class SlurmAccounting implements Rule {
    @Override
    public About about() {
        return new About(
                "slurm-accounting",
                Level.MANDATORY,
                "No TRES and no partition's QOS needs a slurmdbd that the cluster lacks.",
                "Turn accounting on, or remove the setting.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (SlurmModel cluster : model.slurm()) {
            if (cluster.setting("AccountingStorageType")
                    .filter(type -> !type.endsWith("none"))
                    .isPresent()) {
                continue;
            }
            Stream<String> tres = Stream.of(
                            cluster.setting("AccountingStorageTRES").orElse("").split(","))
                    .filter(name -> name.contains("/") && !name.equalsIgnoreCase("fs/disk"))
                    .map(name -> "AccountingStorageTRES has " + name);
            Stream<String> qos = cluster.lines("PartitionName").stream()
                    .filter(line -> line.get("QOS").isPresent())
                    .map(line -> "The partition " + line.subject() + " has a QOS");
            Stream.concat(tres, qos)
                    .forEach(what -> cluster.file(SlurmModel.CONF)
                            .filter(conf -> !Unknown.in(conf.text()))
                            .ifPresent(conf -> verdicts.certainIf(cluster.conf().stream()
                                            .allMatch(line -> line.included().isEmpty()))
                                    .fails(conf.holder(), what + ", and slurmctld exits on that without slurmdbd.")));
        }
    }
}
