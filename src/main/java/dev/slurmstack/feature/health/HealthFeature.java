package dev.slurmstack.feature.health;

import static java.util.stream.Collectors.joining;

import dev.slurmstack.diff.Changes;
import dev.slurmstack.diff.Effect;
import dev.slurmstack.diff.Explains;
import dev.slurmstack.diff.Side;
import dev.slurmstack.eks.Allocatable;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.plan.Feature;
import dev.slurmstack.plan.Pool;
import dev.slurmstack.plan.Scripts;
import dev.slurmstack.plan.Site;
import dev.slurmstack.plan.SlurmShare;
import dev.slurmstack.spec.DataSpec;
import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.Mistakes;
import dev.slurmstack.spec.StackSpec;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Checks that drain a broken node. They reach the workers as Slurm's own prolog does, so an edit restarts no pod. */
public record HealthFeature() implements Feature, Explains {
    private static final String SCRIPT = "10-health.sh";

    /** Where a configless slurmd keeps that prolog. Slurm delivers no health check program by itself. */
    private static final String DELIVERED = "/var/spool/slurmd/conf-cache/prolog-" + SCRIPT;

    /** Slurm takes the seconds as a 16-bit number. */
    private static final Duration LONGEST_INTERVAL = Duration.ofHours(12);

    private static final Duration SHORTEST_INTERVAL = Duration.ofSeconds(10);

    public record Keys(
            @Key(
                    "Checks the node's NVIDIA GPUs before each job, and drains the node if one is missing or faulty. `healthChecks` includes this check.")
            boolean gpuHealthCheck,

            @Key(
                    "Checks each worker's accelerators, EFA interfaces, mounts and disk, and drains a worker that fails. Write `{}` for the built-in checks alone.")
            Optional<HealthSpec> healthChecks) {}

    @Override
    public Class<Keys> keys() {
        return Keys.class;
    }

    private static Optional<HealthSpec> of(StackSpec spec) {
        return spec.keys(Keys.class).healthChecks();
    }

    @Override
    public void check(StackSpec spec, Mistakes mistakes) {
        of(spec).ifPresent(checks -> {
            mistakes.addIf(
                    checks.interval().compareTo(SHORTEST_INTERVAL) < 0
                            || checks.interval().compareTo(LONGEST_INTERVAL) > 0,
                    "healthChecks.interval",
                    "is out of range. Use 10s to 12h.");
            mistakes.addIf(
                    checks.activeInterval().compareTo(checks.interval()) < 0,
                    "healthChecks.activeInterval",
                    "is less than `interval`, at which the active checks are started. Raise it.");
            spec.slurmConf().keySet().stream()
                    .filter("HealthCheckProgram"::equalsIgnoreCase)
                    .forEach(key -> mistakes.add(
                            "slurmConf." + key,
                            "would take the place of `healthChecks`. Call your program from healthChecks.scripts."));
        });
    }

    @Override
    public void addToSlurm(Site site, SlurmShare slurm) {
        Optional<HealthSpec> checks = of(site.spec());
        if (checks.isEmpty() && !site.spec().keys(Keys.class).gpuHealthCheck()) {
            return;
        }
        // Otherwise the job that a failed check requeues is held.
        slurm.flags().put("SchedulerParameters", "nohold_on_prolog_fail");
        String gpus = byPool(
                site,
                pool -> pool
                        .accelerator()
                        .filter(devices -> devices.vendor() == Vendor.NVIDIA)
                        .map(Pool.Accelerator::count)
                        .stream());
        String gpuCheck = Scripts.with(Map.of("GPUS", gpus), getClass(), "gpu-health.sh");
        if (checks.isPresent()) {
            add(checks.get(), script(site, checks.get(), gpuCheck), slurm);
        } else if (!gpus.isEmpty()) {
            slurm.prologs().put("10-gpu-health.sh", gpuCheck);
        }
    }

    private static void add(HealthSpec checks, String script, SlurmShare slurm) {
        slurm.prologs().put(SCRIPT, script);
        slurm.epilogs().put(SCRIPT, script);
        slurm.settings().put("HealthCheckProgram", DELIVERED);
        slurm.settings()
                .put("HealthCheckInterval", Long.toString(checks.interval().toSeconds()));
        slurm.settings().put("HealthCheckNodeState", "ANY,CYCLE");
        if (checks.replaceNodes()) {
            slurm.wanted().put("replacements", checks.maxReplacements());
            slurm.keeperMayEndNodes();
        }
    }

    private String script(Site site, HealthSpec checks, String gpuCheck) {
        Map<String, String> variables = new HashMap<>(Map.of(
                "GPU_CHECK", gpuCheck,
                "DEVICES",
                        byPool(
                                site,
                                pool -> pool
                                        .accelerator()
                                        .filter(devices -> devices.vendor() != Vendor.NVIDIA)
                                        .map(devices -> devices.count() + ":"
                                                + devices.vendor().devicePrefix())
                                        .stream()),
                "EFAS",
                        byPool(
                                site,
                                pool -> Stream.of(pool.nodes().allocatable().get(Allocatable.EFA))
                                        .filter(count ->
                                                count > 0 && pool.spec().efa())),
                "MOUNTS",
                        byPool(
                                site,
                                pool -> Stream.concat(
                                                site.spec().sharedClaims().stream(),
                                                pool.spec().data().existingDataClaims().stream())
                                        .map(DataSpec.Claim::mountPath)),
                "DISK_PERCENT", Integer.toString(checks.diskPercent()),
                "ACTIVE_SECONDS", Long.toString(checks.activeInterval().toSeconds())));
        Map.of("PASSIVE", checks.scripts(), "ACTIVE", checks.activeScripts()).forEach((kind, scripts) -> {
            variables.put(kind, String.join(" ", scripts.keySet()));
            scripts.forEach((name, text) -> variables.put(kind + "_" + name.replace('-', '_'), text));
        });
        return Scripts.with(variables, getClass(), "health.sh");
    }

    /** POOL=VALUE for each value of each pool. */
    private static String byPool(Site site, Function<Pool, Stream<?>> values) {
        return site.workers().stream()
                .flatMap(pool -> values.apply(pool).map(value -> pool.name() + "=" + value))
                .collect(joining(" "));
    }

    @Override
    public void explain(Changes changes) {
        Function<Side, Optional<Integer>> most =
                side -> of(side.spec()).filter(HealthSpec::replaceNodes).map(HealthSpec::maxReplacements);
        changes.ifChanged(
                Effect.HARMLESS,
                "healthChecks.maxReplacements",
                most.apply(changes.before()),
                most.apply(changes.after()),
                "Only a machine that has failed a check and has no job is replaced.");
    }
}
