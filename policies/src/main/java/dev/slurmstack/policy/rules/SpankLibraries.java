package dev.slurmstack.policy.rules;

import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import dev.slurmstack.slurm.Settings;
import java.util.List;
import java.util.stream.Stream;

/** slurmd exits, and each sbatch and srun fails, where a library that plugstack.conf requires is missing. */
final class SpankLibraries implements Rule {
    @Override
    public About about() {
        return new About(
                "spank-libraries",
                Level.ADVISORY,
                "Something supplies each library that plugstack.conf requires, both on the workers and on the login pods. That may be an image other than Slinky's plain one, a mount or a script.",
                "Use an image that has the library, such as slurmd-pyxis and login-pyxis for Pyxis, or mount it.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (SlurmModel cluster : model.slurm()) {
            List<String> libraries = required(cluster);
            if (!libraries.isEmpty()) {
                cluster.workers().forEach(worker -> check(worker.workload(), "slurmd", libraries, model, verdicts));
                logins(cluster, model).forEach(login -> check(login, "login", libraries, model, verdicts));
            }
        }
    }

    /** A bare name is looked for in PluginDir, so one that the user has set may hold it. */
    private static List<String> required(SlurmModel cluster) {
        boolean ownFolder = Settings.ofCluster(cluster.conf()).has("PluginDir");
        return cluster.file("plugstack.conf").stream()
                .flatMap(file -> file.text().lines())
                .map(line -> line.replaceFirst("#.*", "").strip().split("\\s+"))
                .filter(words -> words.length > 1
                        && (words[0].equals("required")
                                || words[0].equals("include") && words[1].startsWith("/usr/share/pyxis/")))
                .map(words -> words[0].equals("include") ? "spank_pyxis.so" : words[1])
                .filter(library -> library.startsWith("/") || !ownFolder)
                .distinct()
                .toList();
    }

    private static Stream<Workload> logins(SlurmModel cluster, ClusterModel model) {
        return cluster.controller().stream()
                .flatMap(controller -> controller.item().madeFrom().stream())
                .flatMap(controller -> model.workloads().stream()
                        .filter(workload -> workload.namespace().equals(controller.namespace())
                                && workload.item()
                                        .madeFrom()
                                        .filter(set -> set.kind().equals("LoginSet")
                                                && set.spec()
                                                        .at("/controllerRef/name")
                                                        .asText()
                                                        .equals(controller.name()))
                                        .isPresent()));
    }

    private static void check(
            Workload workload, String daemon, List<String> libraries, ClusterModel model, Verdicts verdicts) {
        workload.pod()
                .runs(daemon)
                .ifPresent(container -> libraries.stream()
                        .filter(library -> !(library.endsWith("spank_pyxis.so")
                                && container.image().contains("-pyxis")))
                        .filter(library -> !new Supplies(workload, container, model.lookup()).mayHave(library))
                        .forEach(library -> verdicts.fails(
                                workload.item(),
                                "plugstack.conf asks for " + library + ". The stock image " + container.image()
                                        + " lacks it, and nothing mounts or installs it.")));
    }
}
