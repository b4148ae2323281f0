package dev.slurmstack.policy.rules;

import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.List;

/** Each slurmd offers its whole node to Slurm, so two of them hand out the same CPUs twice. */
final class OneSlurmdPerNode implements Rule {
    @Override
    public About about() {
        return new About(
                "one-slurmd-per-node",
                Level.ADVISORY,
                "No two slurmd pods can land on one node.",
                "Give the workers a required pod anti-affinity by kubernetes.io/hostname, or requests that fill a node.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        List<Workload> workers = model.slurm().stream()
                .flatMap(cluster -> cluster.workers().stream())
                .map(SlurmModel.Worker::workload)
                .filter(worker -> worker.replicas().orElse(1) > 0)
                .toList();
        for (Workload worker : workers) {
            workers.stream()
                    .filter(other -> (other != worker || worker.replicas().orElse(1) > 1)
                            && schedule.canShareNode(List.of(worker, other)))
                    .findFirst()
                    .ifPresent(other -> verdicts.fails(
                            worker.item(),
                            "Its slurmd may share a node with "
                                    + (other == worker ? "another of its own" : "that of " + other.ref())
                                    + ", and each would offer that whole node to Slurm."));
        }
    }
}
