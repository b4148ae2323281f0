package dev.slurmstack.feature.health;

import static java.util.stream.Collectors.joining;

import dev.slurmstack.eks.Vendor;
import dev.slurmstack.plan.Feature;
import dev.slurmstack.plan.Pool;
import dev.slurmstack.plan.Scripts;
import dev.slurmstack.plan.Site;
import dev.slurmstack.plan.SlurmShare;
import dev.slurmstack.spec.Key;
import java.util.Map;

/** The check of NVIDIA's GPUs before each job. */
public record HealthFeature() implements Feature {
    public record Keys(
            @Key("Before each job, check the node's NVIDIA GPUs, and drain the node if one is missing or faulty.")
            boolean gpuHealthCheck) {}

    @Override
    public Class<Keys> keys() {
        return Keys.class;
    }

    @Override
    public void addToSlurm(Site site, SlurmShare slurm) {
        if (!site.spec().keys(Keys.class).gpuHealthCheck()) {
            return;
        }
        // Otherwise the job that a failed check requeues is held.
        slurm.flags().put("SchedulerParameters", "nohold_on_prolog_fail");
        String gpus = site.poolsOf(Vendor.NVIDIA).stream()
                .filter(Pool::isWorker)
                .map(pool ->
                        pool.name() + "=" + pool.accelerator().orElseThrow().count())
                .collect(joining(" "));
        if (!gpus.isEmpty()) {
            slurm.prologs().put("10-gpu-health.sh", Scripts.with(Map.of("GPUS", gpus), getClass(), "gpu-health.sh"));
        }
    }
}
