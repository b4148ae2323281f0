package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Container;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;

/** Shared memory is charged to the container that writes it. */
final class ShmSize implements Rule {
    @Override
    public About about() {
        return new About(
                "shm-size",
                Level.MANDATORY,
                "/dev/shm is smaller than its container's memory limit.",
                "Lower its size (`shmSize` in a stack file), or raise the limit.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (Workload workload : model.workloads()) {
            for (Container container : workload.pod().running()) {
                long limit = container.limits().get(Resources.MEMORY);
                container
                        .mountAt("/dev/shm")
                        .flatMap(mount ->
                                workload.pod().volume(mount.path("name").asText()))
                        .filter(volume -> limit > 0
                                && volume.at("/emptyDir/medium").asText().equals("Memory"))
                        .flatMap(volume -> Json.optionalText(volume.at("/emptyDir/sizeLimit")))
                        .filter(size ->
                                !Unknown.in(size) && Quantity.parse(size).units() >= limit)
                        .ifPresent(size -> verdicts.fails(
                                workload.item(),
                                "Its /dev/shm of " + size + " is not below the memory limit of " + container.name()
                                        + ", " + Resources.format(Resources.MEMORY, limit)
                                        + ", so filling it kills the container."));
            }
        }
    }
}
