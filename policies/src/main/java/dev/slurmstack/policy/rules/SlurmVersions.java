package dev.slurmstack.policy.rules;

import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import dev.slurmstack.slurm.SlurmVersion;
import java.util.List;
import java.util.Optional;

/** A daemon refuses a peer that is newer than itself, or too old. */
final class SlurmVersions implements Rule {
    /** Each must be at least as new as those after it. */
    private static final List<List<String>> ORDER = List.of(
            List.of("slurmdbd", "slurmctld"),
            List.of("slurmctld", "slurmd"),
            List.of("slurmctld", "login"),
            List.of("slurmctld", "slurmrestd"));

    @Override
    public About about() {
        return new About(
                "slurm-versions",
                Level.MANDATORY,
                "The daemons run compatible releases of Slurm, as far as their image tags tell. slurmdbd is at least as new as slurmctld, and slurmctld is at least as new as slurmd, login and slurmrestd. Neither is more than three releases ahead.",
                "Give the daemons images of one release.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        List<Workload> ours = model.workloads().stream()
                .filter(workload -> workload.item().madeFrom().isPresent())
                .toList();
        for (List<String> pair : ORDER) {
            ours.forEach(server -> version(server, pair.get(0))
                    .ifPresent(served -> ours.stream()
                            .filter(client -> client.namespace().equals(server.namespace()))
                            .forEach(client -> version(client, pair.get(1))
                                    .filter(own -> !served.serves(own))
                                    .ifPresent(own -> verdicts.fails(
                                            client.item(),
                                            "Its " + pair.get(1) + " is of Slurm " + own + ", which the " + pair.get(0)
                                                    + " " + served + " of " + server.ref() + " refuses.")))));
        }
    }

    private static Optional<SlurmVersion> version(Workload workload, String daemon) {
        return workload.pod().runs(daemon).flatMap(container -> SlurmVersion.ofImage(container.image()));
    }
}
