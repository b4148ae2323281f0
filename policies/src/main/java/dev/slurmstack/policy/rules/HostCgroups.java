package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Words;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.schedule.Schedule;
import dev.slurmstack.slurm.ConfLine;
import dev.slurmstack.slurm.Hostlist;
import java.util.List;

/** Hosts outside Kubernetes fetch the same cgroup.conf as the pods. */
final class HostCgroups implements Rule {
    @Override
    public About about() {
        return new About(
                "host-cgroups",
                Level.ADVISORY,
                "Bare-metal hosts do not get the pods' setting IgnoreSystemd=yes, which is dangerous on a host that runs systemd.",
                "Put the join bundle's cgroup-local.conf on each host, and then set `ownCgroupConf` in `externalNodes`.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (SlurmModel cluster : model.slurm()) {
            // Where every pod adds itself, a node that slurm.conf defines is no pod.
            if (!cluster.workers().isEmpty()
                    && cluster.workers().stream().allMatch(SlurmModel.Worker::dynamic)
                    && !cluster.staticNodes().isEmpty()) {
                cluster.file("cgroup.conf")
                        .filter(file -> ConfLine.parseAll(file.text()).stream()
                                .anyMatch(line -> line.get("IgnoreSystemd")
                                        .filter("yes"::equalsIgnoreCase)
                                        .isPresent()))
                        .ifPresent(
                                file -> verdicts.fails(
                                        file.holder(),
                                        "The hosts "
                                                + Words.some(Hostlist.compress(List.copyOf(
                                                        cluster.staticNodes().keySet())))
                                                + " fetch a cgroup.conf with IgnoreSystemd=yes, and systemd may then move or remove their jobs' cgroups."));
            }
        }
    }
}
