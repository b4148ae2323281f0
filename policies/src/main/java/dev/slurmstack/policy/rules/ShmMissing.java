package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Json;
import dev.slurmstack.policy.model.Accelerators;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Pod;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;

/** Collectives between the accelerators of one node go through shared memory. */
final class ShmMissing implements Rule {
    @Override
    public About about() {
        return new About(
                "shm-missing",
                Level.ADVISORY,
                "A container with several accelerators has memory mounted at /dev/shm.",
                "Mount an emptyDir with `medium: Memory` there. In a stack file, set the pool's `shmSize`.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (Workload workload : model.workloads()) {
            Pod pod = workload.pod();
            pod.running().stream()
                    .filter(container -> Accelerators.count(container.requests()) > 1
                            && !Json.isTrue(pod.spec().path("hostIPC")))
                    .filter(container -> container
                            .mountAt("/dev/shm")
                            .flatMap(mount -> pod.volume(mount.path("name").asText()))
                            .filter(volume -> volume.has("hostPath")
                                    || volume.at("/emptyDir/medium").asText().equals("Memory"))
                            .isEmpty())
                    .forEach(container -> verdicts.fails(
                            workload.item(),
                            "Its container " + container.name() + " has " + Accelerators.count(container.requests())
                                    + " accelerators and no memory at /dev/shm beyond the runtime's 64Mi."));
        }
    }
}
