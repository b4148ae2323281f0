package dev.slurmstack.policy.rules;

import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import dev.slurmstack.slurm.ConfLine;
import dev.slurmstack.slurm.Settings;
import java.util.List;

/** Files that slurm.conf names, or that its plugins read, and that no pod has. */
final class SlurmPrograms implements Rule {
    /** A plugin, and the file without which it does not start. */
    private record Need(String key, String plugin, String file) {}

    private static final List<Need> NEEDS = List.of(
            new Need("JobSubmitPlugins", "lua", "job_submit.lua"),
            new Need("BurstBufferType", "lua", "burst_buffer.lua"),
            new Need("JobCompType", "lua", "jobcomp.lua"),
            new Need("CliFilterPlugins", "lua", "cli_filter.lua"),
            new Need("AcctGatherProfileType", "hdf5", "acct_gather.conf"),
            new Need("AcctGatherProfileType", "influxdb", "acct_gather.conf"));

    private static final List<String> ON_WORKERS =
            List.of("Prolog", "Epilog", "TaskProlog", "TaskEpilog", "HealthCheckProgram");
    private static final List<String> ON_CONTROLLER = List.of("PrologSlurmctld", "EpilogSlurmctld", "PluginDir");

    @Override
    public About about() {
        return new About(
                "slurm-files",
                Level.MANDATORY,
                "Each plugin has the configuration file that it needs beside slurm.conf. Each prolog or other program that a setting names is in the image or on a mount. On a worker, a script might install the program, so there the finding is advisory.",
                "Add the file to the Slurm chart's `configFiles`, or remove the setting. For a prolog, use the stack file's `prolog`.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (SlurmModel cluster : model.slurm()) {
            cluster.knownConf().ifPresent(file -> {
                checkPlugins(cluster, file.holder(), verdicts);
                cluster.workers()
                        .forEach(worker ->
                                checkPrograms(cluster, worker.workload(), "slurmd", ON_WORKERS, model, verdicts));
                cluster.controller()
                        .ifPresent(controller ->
                                checkPrograms(cluster, controller, "slurmctld", ON_CONTROLLER, model, verdicts));
            });
        }
    }

    /** The operator's volume holds all of /etc/slurm. Any other controller may have the file in its image. */
    private static void checkPlugins(SlurmModel cluster, Item holder, Verdicts verdicts) {
        Settings conf = Settings.ofCluster(cluster.conf());
        cluster.controller()
                .ifPresent(controller -> NEEDS.stream()
                        .filter(need -> conf.mentions(need.key(), need.plugin())
                                && cluster.file(need.file()).isEmpty())
                        .filter(need -> !controller
                                .pod()
                                .runs("slurmctld")
                                .orElseThrow()
                                .mounts()
                                .toString()
                                .contains(need.file()))
                        .filter(need ->
                                !(need.key().startsWith("Cli") && conf.mentions("CliFilterParameters", "lua_path")))
                        .forEach(need -> verdicts.certainIf(cluster.whole()
                                        && controller.item().madeFrom().isPresent())
                                .fails(
                                        holder,
                                        need.key() + " has " + need.plugin() + ", which does not start without "
                                                + need.file() + " beside slurm.conf.")));
    }

    private static void checkPrograms(
            SlurmModel cluster,
            Workload workload,
            String daemon,
            List<String> keys,
            ClusterModel model,
            Verdicts verdicts) {
        var supplies = new Supplies(workload, workload.pod().runs(daemon).orElseThrow(), model.lookup());
        // slurmctld exits without these. With no command of its own, no step of the user's runs before it.
        boolean sealed = daemon.equals("slurmctld")
                && workload.item().madeFrom().isPresent()
                && !supplies.container().json().has("command");
        cluster.conf().stream()
                .filter(line -> keys.stream().anyMatch(line::startsWith))
                .filter(line -> isMissing(line, cluster, supplies))
                .forEach(line -> verdicts.certainIf(sealed && !line.subject().matches("/usr/(lib|share|s?bin).*"))
                        .fails(
                                workload.item(),
                                "slurm.conf has " + line.settings().get(0).key() + "=" + line.subject()
                                        + ", and neither its image nor a mount supplies that."));
    }

    /** A bare name is one of the files that the controller sends, and a worker keeps those in its conf-cache. */
    private static boolean isMissing(ConfLine line, SlurmModel cluster, Supplies supplies) {
        String path = line.subject();
        if (path.isEmpty() || path.matches("(/usr)?/s?bin/[^/.]+|/usr/lib/.*-linux-gnu/slurm|.*[*?$<{:\"].*")) {
            return false;
        }
        boolean sent = !cluster.whole()
                || cluster.controller().isEmpty()
                || cluster.file(path.replaceFirst(".*/", "")).isPresent();
        if (!path.startsWith("/") || path.contains("/conf-cache/")) {
            return !sent;
        }
        // The operator's volume there has the cluster's files on the controller, and only the key on a worker.
        boolean operators = path.startsWith("/etc/slurm/")
                && supplies.workload().item().madeFrom().isPresent()
                && supplies.container().mountAt(path).isEmpty();
        return operators ? !(sent && supplies.container().runs("slurmctld")) : !supplies.mayHave(path);
    }
}
