package dev.slurmstack.policy.rules;

import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Container;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.stream.Stream;

/** The entrypoint of Slinky's Pyxis images mounts a tmpfs over /tmp. */
final class PyxisTmp implements Rule {
    @Override
    public About about() {
        return new About(
                "pyxis-tmp",
                Level.MANDATORY,
                "In a pod with a Pyxis image, no disk is mounted at or below /tmp, because that image puts a tmpfs over /tmp.",
                "Mount it at another path, such as /scratch, or at /var/tmp, which is the jobs' TMPDIR.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        boolean pyxis = model.slurm().stream()
                .flatMap(cluster -> cluster.file("plugstack.conf").stream())
                .anyMatch(file -> file.text().contains("pyxis"));
        for (Workload workload : model.workloads()) {
            Stream.of("slurmd", "login")
                    .flatMap(daemon -> workload.pod().runs(daemon).stream())
                    .forEach(container -> {
                        // An image of the user's is most likely built on a stock one, and may not be.
                        boolean stock = container.image().matches(".*/(slurmd|login)-pyxis[:@].*");
                        container.mounts().stream()
                                .map(Container::pathOf)
                                .filter(path -> (stock || pyxis) && path.matches("/tmp(/.*)?"))
                                .forEach(path -> verdicts.certainIf(stock)
                                        .fails(
                                                workload.item(),
                                                "A Pyxis image puts a tmpfs over /tmp, so what jobs write to " + path
                                                        + " fills memory and never reaches the volume."));
                    });
        }
    }
}
