package dev.slurmstack.rehearsal.slurm;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Words;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.rehearsal.cluster.Api;
import dev.slurmstack.slurm.ConfLine;
import dev.slurmstack.slurm.Hostlist;
import dev.slurmstack.slurm.SlurmKeys;
import dev.slurmstack.slurm.SlurmVersion;
import dev.slurmstack.slurm.TopologyFiles;
import dev.slurmstack.tools.Sandbox;
import dev.slurmstack.tools.ToolFailure;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a real slurmctld made of the files and workers of a rehearsed cluster.
 *
 * @param version empty if Slurm could not be had
 */
public record SlurmTrial(Optional<String> version, Optional<String> failure, String text) {
    private static final int MOST_LINES = 24;
    private static final int JOB_NODES = 4;
    private static final Pattern UNKNOWN_KEY = Pattern.compile("unrecognized key: (\\w+)");

    public static SlurmTrial of(Sandbox sandbox, Api api, String namespace, Supplier<SlurmInstall> install) {
        Map<String, String> deployed = new HashMap<>();
        Stream.of("slurm-config", "slurm-config-extra")
                .flatMap(name -> api.get(KubeObject.configMap(namespace, name, Map.of())).stream())
                .forEach(files -> deployed.putAll(Json.textMap(files.json().path("data"))));
        try {
            return of(sandbox, install.get(), deployed, workers(api, namespace));
        } catch (ToolFailure e) {
            return skipped(e.getMessage());
        }
    }

    /** An older Slurm is tried again without the keys that it does not know. */
    public static SlurmTrial of(
            Sandbox sandbox, SlurmInstall slurm, Map<String, String> deployed, List<TrialFiles.Worker> workers) {
        Set<String> unknown = new HashSet<>();
        while (true) {
            TrialFiles trial = TrialFiles.of(deployed, workers, slurm.version(), unknown);
            try (var controller = new LocalController(sandbox, slurm, trial.files())) {
                List<String> keys = UNKNOWN_KEY
                        .matcher(controller.log())
                        .results()
                        .map(match -> match.group(1))
                        .toList();
                if (slurm.version().has(SlurmKeys.NEWEST) || !unknown.addAll(keys)) {
                    return controller
                            .refusal()
                            .map(reason -> refused(slurm, reason))
                            .orElseGet(() -> new SlurmTrial(
                                    Optional.of(slurm.versionText()),
                                    Optional.empty(),
                                    describe(controller, slurm, trial)));
                }
            }
        }
    }

    private static SlurmTrial skipped(String reason) {
        return new SlurmTrial(Optional.empty(), Optional.empty(), "Slurm was skipped: " + reason + ".\n");
    }

    /** A file's fault fails the rehearsal. A key that is too new for this Slurm, or its own trouble in starting, does not. */
    private static SlurmTrial refused(SlurmInstall slurm, String reason) {
        boolean older = !slurm.version().has(SlurmVersion.in(Pins.SLURM_VERSION).orElseThrow());
        if (reason.contains("unrecognized key") && older
                || !reason.matches("(?is).*(switch|block|topology|partition|node|gres|pars|key|configuration).*")) {
            return skipped("slurmctld " + slurm.versionText() + " did not start here (" + reason + ")");
        }
        return new SlurmTrial(
                Optional.of(slurm.versionText()),
                Optional.of("slurmctld refused the generated files"),
                "slurmctld " + slurm.versionText() + ": " + reason + "\n");
    }

    /** The bound worker pods, in the order of their names' numbers. */
    public static List<TrialFiles.Worker> workers(Api api, String namespace) {
        Map<String, KubeObject> nodes = api.list("v1", "Node").stream().collect(toMap(KubeObject::name, node -> node));
        return api.list("v1", "Pod").stream()
                .filter(pod -> pod.namespace().equals(namespace)
                        && "slurmd".equals(pod.labels().get(Labels.APP))
                        && nodes.containsKey(pod.spec().path("nodeName").asText()))
                .sorted(Comparator.comparing((KubeObject pod) -> pod.name().length())
                        .thenComparing(KubeObject::name))
                .map(pod -> {
                    KubeObject node = nodes.get(pod.spec().path("nodeName").asText());
                    JsonNode slurmd = pod.spec().at("/containers/0");
                    Resources offered = Resources.read(node.json().at("/status/allocatable"))
                            .overriddenBy(Resources.read(slurmd.at("/resources/limits")));
                    List<String> arguments = Json.texts(slurmd.path("args"));
                    return new TrialFiles.Worker(
                            pod.spec().path("hostname").asText(),
                            (offered.get(Resources.CPU) + 999) / 1000,
                            offered.get(Resources.MEMORY) / Quantity.MI,
                            arguments.get(arguments.indexOf("--conf") + 1).replace("'", ""),
                            node.annotation(Slinky.TOPOLOGY_ANNOTATION));
                })
                .toList();
    }

    private static String describe(LocalController controller, SlurmInstall slurm, TrialFiles trial) {
        var text = new StringBuilder(
                "slurmctld " + slurm.versionText()
                        + " loaded the generated files, less what is named as unchecked below. Workers are stand-ins, which it shows as idle~.\n\n$ sinfo\n");
        text.append(brief(controller
                .ask("sinfo", "--format=%.20P %.6D %.7t %.5c %.9m %.14G  %N")
                .out()));
        List<ConfLine> units = trial.files().containsKey(TopologyFiles.CONF)
                ? ConfLine.parseAll(
                        controller.ask("scontrol", "show", "topology").out())
                : List.of();
        if (!units.isEmpty()) {
            text.append("\n$ scontrol show topology\n")
                    .append(brief(units.stream()
                            .filter(unit -> unit.get("Nodes").isPresent())
                            .sorted(Comparator.comparing(
                                            (ConfLine unit) -> unit.get("Level").orElse(""))
                                    .reversed())
                            .map(unit ->
                                    unit.subject() + "  " + unit.get("Nodes").orElseThrow()
                                            + unit.get("Switches")
                                                    .map(below -> "  over " + Words.some(Hostlist.namesOrNone(below)))
                                                    .orElse("")
                                            + "\n")
                            .collect(joining())));
        }
        text.append('\n');
        controller
                .ask("sinfo", "--noheader", "--summarize", "--format=%R %D")
                .out()
                .lines()
                .map(line -> line.split(" "))
                .filter(row -> Integer.parseInt(row[1]) > 1)
                .limit(MOST_LINES)
                .forEach(row ->
                        text.append(job(controller, row[0], Math.min(JOB_NODES, Integer.parseInt(row[1])), units)));
        trial.skipped().forEach(what -> text.append("Skipped ").append(what).append(".\n"));
        text.append("Unchecked, because they need the real cluster")
                .append(
                        slurm.version().has(SlurmKeys.NEWEST)
                                ? ""
                                : " or Slurm " + SlurmKeys.NEWEST + ", which is used where it is on PATH")
                .append(": ")
                .append(String.join(", ", trial.unchecked()))
                .append(".\n");
        return text.toString();
    }

    private static String job(LocalController controller, String partition, int size, List<ConfLine> units) {
        return "A job of " + size + " nodes in " + partition
                + controller
                        .place(partition, size)
                        .map(nodes -> " would run on " + nodes
                                + units.stream()
                                        .filter(unit -> Hostlist.namesOrNone(
                                                        unit.get("Nodes").orElse(""))
                                                .containsAll(nodes.names()))
                                        .min(Comparator.comparing(
                                                unit -> unit.get("Level").orElse("")))
                                        .map(unit -> ", within " + unit.subject())
                                        .orElse(""))
                        .orElse(" would find no place")
                + ".\n";
    }

    private static String brief(String lines) {
        long more = lines.lines().count() - MOST_LINES;
        return lines.lines()
                .limit(MOST_LINES)
                .collect(joining("\n", "", more > 0 ? "\nand " + more + " more\n" : "\n"));
    }
}
