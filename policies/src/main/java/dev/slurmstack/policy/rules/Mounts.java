package dev.slurmstack.policy.rules;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.Json;
import dev.slurmstack.policy.admit.NameForm;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Container;
import dev.slurmstack.policy.model.ObjectLookup;
import dev.slurmstack.policy.model.Pod;
import dev.slurmstack.policy.model.Reference;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Mounts that take away what a Slurm daemon needs. */
final class Mounts implements Rule {
    private static final String ETC = "/etc/slurm";
    private static final List<String> PROGRAMS = List.of(
            "/usr/bin",
            "/usr/sbin",
            "/usr/lib",
            "/bin",
            "/sbin",
            "/lib",
            "/lib64",
            "/usr/lib64",
            "/usr/lib/x86_64-linux-gnu",
            "/etc/passwd");
    private static final List<String> STARTERS =
            List.of("/usr/local/bin/entrypoint.sh", "/etc/supervisor/supervisord.conf");
    private static final List<String> OWN_FOLDERS =
            List.of("/proc", "/sys", "/dev", "/run", "/var", "/var/run", "/var/lib", "/var/spool", "/var/spool/slurmd");
    private static final Pattern NAMES_A_FILE = Pattern.compile("\\.(conf|yaml|key)\\b");
    private static final Pattern BRINGS_SLURM_CONF =
            Pattern.compile("\\bslurm\\.conf|\\*|\\s-[a-zA-Z]*[rRa]\\b|/\\.\\s");

    @Override
    public About about() {
        return new About(
                "slurm-mounts",
                Level.MANDATORY,
                "No mount hides /etc/slurm or the image's programs from a Slurm daemon. No mount or volume takes the path or the name of one that Slinky's operator adds.",
                "Mount single files with `subPath`, or use another path or volume name.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (Workload workload : model.workloads()) {
            if (workload.stock().isPresent()) {
                checkPrograms(workload, verdicts);
                checkOwnFolders(workload, verdicts);
                workload.item().madeFrom().stream()
                        .flatMap(resource -> resource.spec().findValues("volumeMounts").stream())
                        .flatMap(mounts -> NameForm.repeated(Json.list(mounts, Container::pathOf).stream()))
                        .forEach(path -> verdicts.fails(
                                workload.item(),
                                "It has two mounts at " + path + ", and the operator keeps only the last."));
                displaced(workload.stock().get(), workload.pod())
                        .forEach(message -> verdicts.fails(workload.item(), message));
            } else {
                Stream.of("slurmd", "slurmctld", "slurmrestd", "sackd")
                        .flatMap(daemon -> workload.pod().runs(daemon).stream())
                        .filter(Mounts::readsEtcSlurm)
                        .forEach(daemon -> Stream.of(ETC, "/etc")
                                .flatMap(path -> daemon.mountAt(path).stream())
                                .limit(1)
                                .filter(mount -> lacksSlurmConf(
                                        workload, mount.path("name").asText(), model.lookup()))
                                .forEach(mount -> verdicts.fails(
                                        workload.item(),
                                        "The volume " + mount.path("name").asText() + " is mounted over "
                                                + Container.pathOf(mount) + " in " + daemon.name()
                                                + ". It holds no slurm.conf, and hides the image's.")));
            }
        }
    }

    /** An image of the user's own may keep its programs elsewhere, and so may a volume that something has filled. */
    private static void checkPrograms(Workload workload, Verdicts verdicts) {
        Stream.of("slurmctld", "slurmd", "login", "slurmdbd", "slurmrestd")
                .flatMap(daemon -> workload.pod().runs(daemon).stream())
                .forEach(daemon -> daemon.mounts().forEach(mount -> {
                    String path = Container.pathOf(mount);
                    boolean supervised = daemon.name().matches("slurmctld|slurmd|login");
                    boolean fromHost = workload.pod()
                            .volume(mount.path("name").asText())
                            .orElse(obj())
                            .has("hostPath");
                    Stream.concat(PROGRAMS.stream(), supervised ? STARTERS.stream() : Stream.empty())
                            .filter(file -> path.equals("/")
                                    || file.startsWith(path + "/")
                                    || file.equals(path) && !mount.has("subPath") && !fromHost)
                            .findFirst()
                            .ifPresent(
                                    file -> verdicts.certainIf(Slinky.isStock(daemon.image()) && !fromHost)
                                            .fails(
                                                    workload.item(),
                                                    "The volume "
                                                            + mount.path("name").asText() + " is mounted over " + path
                                                            + " in " + daemon.name() + ". It hides the image's " + file
                                                            + ", so the container does not start.",
                                                    "Mount it at a path that the image does not use, such as /shared or /opt/site."));
                }));
    }

    private static void checkOwnFolders(Workload workload, Verdicts verdicts) {
        Stream.of("slurmd", "login")
                .flatMap(daemon -> workload.pod().runs(daemon).stream())
                .flatMap(daemon -> daemon.mounts().stream())
                .filter(mount -> OWN_FOLDERS.contains(Container.pathOf(mount)))
                .filter(mount -> workload.pod()
                        .volume(mount.path("name").asText())
                        .orElse(obj())
                        .has("persistentVolumeClaim"))
                .forEach(mount -> verdicts.certainIf(Container.pathOf(mount).equals("/proc"))
                        .fails(
                                workload.item(),
                                "A claim is mounted over " + Container.pathOf(mount)
                                        + ", where each pod needs files of its own.",
                                "Mount it at a path that the image does not use, such as /shared or /opt/site."));
    }

    private static List<String> displaced(Pod stock, Pod pod) {
        List<String> messages = new ArrayList<>();
        stock.volumes().stream()
                .filter(volume -> !pod.volume(volume.path("name").asText()).equals(Optional.of(volume)))
                .forEach(volume ->
                        messages.add("Its volume " + volume.path("name").asText()
                                + " has the name of one of the operator's, and the two are merged into one."));
        for (Container own : stock.containers()) {
            pod.containers().stream()
                    .filter(container -> container.name().equals(own.name()))
                    .limit(1)
                    .forEach(container -> own.mounts()
                            .forEach(mount -> container.mounts().stream()
                                    .filter(other -> Container.pathOf(other).equals(Container.pathOf(mount))
                                            && !other.path("name").equals(mount.path("name")))
                                    .forEach(other -> messages.add(
                                            "Its mount of " + other.path("name").asText() + " at "
                                                    + Container.pathOf(mount) + " displaces the operator's "
                                                    + mount.path("name").asText() + "."))));
        }
        return messages;
    }

    /** Not a daemon that fetches its configuration, or is told where else it is. */
    private static boolean readsEtcSlurm(Container daemon) {
        return !daemon.json().toString().matches("(?s).*(conf-server|SLURM_CONF_SERVER).*")
                && !daemon.words().contains("-f")
                && daemon.variable("SLURM_CONF")
                        .map(path -> path.startsWith(ETC + "/"))
                        .orElse(true)
                && daemon.mountAt(ETC + "/" + SlurmModel.CONF).isEmpty();
    }

    private static boolean lacksSlurmConf(Workload workload, String volumeName, ObjectLookup lookup) {
        JsonNode volume = workload.pod().volume(volumeName).orElse(obj());
        if (volume.has("emptyDir")) {
            // A writer whose command we cannot read may put anything there.
            return workload.pod().containers().stream()
                    .filter(container -> container.mounts().stream()
                            .anyMatch(mount -> mount.path("name").asText().equals(volumeName)))
                    .allMatch(container -> {
                        String command = String.join(" ", container.words());
                        return !BRINGS_SLURM_CONF.matcher(command).find()
                                && (container.phase() == Container.Phase.MAIN
                                        || NAMES_A_FILE.matcher(command).find());
                    });
        }
        return Reference.holdsOnlyObjects(volume)
                && !volume.findValuesAsText("path").contains(SlurmModel.CONF)
                && Reference.ofVolume(volume)
                        .allMatch(source -> !source.keys().isEmpty()
                                || lookup.find(workload.namespace(), source.kind(), source.name())
                                        .filter(item -> item.isWhole()
                                                && item.object().json().findValue(SlurmModel.CONF) == null)
                                        .isPresent());
    }
}
