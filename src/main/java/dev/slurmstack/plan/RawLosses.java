package dev.slurmstack.plan;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Flaw;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Late;
import dev.slurmstack.data.Shebang;
import dev.slurmstack.data.Words;
import dev.slurmstack.slurm.ConfLine;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What raw values take away from the Slurm release. A null removes a section, and a list or a text replaces ours.
 *
 * @param sent the values after all raw ones, from whichever key they came
 */
record RawLosses(Site site, JsonNode sent) {
    private static final String NULL_REMOVES =
            "Remove that key from the raw values. A key with nothing under it is null too.";

    Stream<Flaw> find() {
        SlurmShare share = SlurmShare.of(site);
        var settings = new SlurmSettings(site, share);
        return Stream.of(
                        SlurmPod.all(site).flatMap(this::ofPod),
                        site.workers().stream().flatMap(this::ofPartition),
                        Stream.concat(Stream.of("slurmKey", "jwtKey"), Json.sorted(share.values()).keySet().stream())
                                .flatMap(key -> removed(key, "and the stack needs it")),
                        ofFiles("configFiles", settings.files()),
                        ofFiles("prologScripts", settings.prologs()),
                        ofFiles("epilogScripts", settings.epilogs()),
                        ofText("controller.extraConf", settings.extraConf(), "slurmConf"),
                        Stream.of("prolog", "epilog", "prologSlurmctld", "epilogSlurmctld")
                                .flatMap(this::ofScripts))
                .flatMap(Function.identity())
                .distinct();
    }

    private static String pathOf(SlurmPod pod) {
        return switch (pod.kind()) {
            case CONTROLLER -> "controller";
            case LOGIN -> "loginsets." + Names.LOGIN_SET;
            case WORKER -> "nodesets." + pod.name().substring("worker-".length());
            case REST_API -> "restapi";
            case ACCOUNTING -> "accounting";
        };
    }

    private Stream<Flaw> ofPod(SlurmPod pod) {
        String path = pathOf(pod);
        JsonNode role = Json.at(sent, path);
        if (!role.isObject()) {
            return removed(path, "so its pods are never made");
        } else if (pod.kind().hasShells() && !role.path("enabled").asBoolean(isEnabledByDefault(path))) {
            return Stream.of(flaw(
                    path + ".enabled",
                    false,
                    "is off, so those pods are never made.",
                    "Remove it, or set their number to 0."));
        }
        JsonNode ours = pod.extraValues().toJson();
        String daemon = pod.kind().daemon;
        // Without a claim or a script of ours, people lose their files or their names.
        Set<String> vital = Json.items(ours.at("/podSpec/volumes")).stream()
                .filter(volume -> volume.has("persistentVolumeClaim") || volume.has("configMap"))
                .map(volume -> volume.path("name").asText())
                .collect(toSet());
        return Stream.of(
                        ofList(
                                path,
                                ours,
                                daemon + ".volumeMounts",
                                "mountPath",
                                "volumeMounts",
                                item -> vital.contains(item.path("name").asText())),
                        ofList(
                                path,
                                ours,
                                "podSpec.volumes",
                                "name",
                                "volumes",
                                item -> vital.contains(item.path("name").asText())),
                        ofList(path, ours, "podSpec.initContainers", "name", "initContainers", item -> false),
                        ofList(path, ours, "podSpec.containers", "name", "sidecars", item -> false),
                        ofCommand(
                                path + "." + daemon + ".command",
                                ours.path(daemon).path("command")))
                .flatMap(Function.identity());
    }

    private boolean isEnabledByDefault(String path) {
        return sent.path(path.replaceFirst("s\\..*", "Defaults"))
                .path("enabled")
                .asBoolean(true);
    }

    private Stream<Flaw> ofList(
            String role, JsonNode ours, String list, String id, String key, Predicate<JsonNode> vital) {
        JsonNode now = Json.at(sent, role + "." + list);
        List<String> kept = Json.list(now, item -> item.path(id).asText().replaceFirst("(?<=.)/+$", ""));
        List<JsonNode> lost = Json.items(Json.at(ours, list)).stream()
                .filter(item -> !kept.contains(item.path(id).asText().replaceFirst("(?<=.)/+$", "")))
                .toList();
        return lost.isEmpty() || isLate(role + "." + list)
                ? Stream.empty()
                : Stream.of(flaw(
                        role + "." + list,
                        lost.stream().anyMatch(vital),
                        "replaces the list that the stack derives, so the pods lose "
                                + Words.some(lost.stream()
                                        .map(item -> item.path(id).asText())
                                        .toList()) + ".",
                        "Use the key `" + key + "` beside `values`, which adds to the list."));
    }

    private Stream<Flaw> ofCommand(String path, JsonNode ours) {
        return ours.isMissingNode() || isLate(path) || Json.at(sent, path).equals(ours)
                ? Stream.empty()
                : Stream.of(flaw(
                        path,
                        false,
                        "replaces the command that adds the users and runs `initScript`.",
                        "Put your steps in `initScript`."));
    }

    private Stream<Flaw> ofPartition(Pool pool) {
        String path = "nodesets." + pool.name();
        JsonNode nodeSet = Json.at(sent, path);
        if (!nodeSet.isObject() || isLate(path + ".partition.enabled")) {
            return Stream.empty();
        } else if (!Json.isTrue(nodeSet.at("/partition/enabled"))) {
            return Stream.of(flaw(
                    path + ".partition",
                    !nodeSet.path("partition").isObject()
                            && !sent.has("partitions")
                            && site.spec().partitions().values().stream()
                                    .noneMatch(other -> other.pools().contains(pool.name())),
                    "is removed or off, so the pool " + pool.name() + " has no partition of its own.",
                    NULL_REMOVES));
        }
        return ofText(
                path + ".partition.config",
                new Partitions(site).settingsOf(pool.name()),
                "partitions." + pool.name() + ".settings");
    }

    private Stream<Flaw> ofText(String path, String ours, String key) {
        Set<String> kept = keysIn(Json.text(Json.at(sent, path)))
                .map(name -> name.toLowerCase(Locale.ROOT))
                .collect(toSet());
        List<String> lost = keysIn(ours)
                .filter(name -> !kept.contains(name.toLowerCase(Locale.ROOT)))
                .distinct()
                .toList();
        return lost.isEmpty()
                        || isLate(path)
                        || !Json.at(sent, path.replaceFirst("\\.[^.]*$", "")).isObject()
                ? Stream.empty()
                : Stream.of(flaw(
                        path,
                        false,
                        "replaces the settings that the stack derives, so Slurm loses " + Words.some(lost) + ".",
                        "Put your settings in `" + key + "`, which adds to them."));
    }

    private static Stream<String> keysIn(String text) {
        return ConfLine.parseAll(text).stream()
                .flatMap(line -> line.settings().stream())
                .map(ConfLine.Setting::key);
    }

    /** Every task fails where slurm.conf names a script that is not there. */
    private Stream<Flaw> ofFiles(String key, Map<String, String> ours) {
        List<String> lost = ours.keySet().stream()
                .filter(name -> !sent.path(key).hasNonNull(name))
                .toList();
        return lost.isEmpty() || isLate(key)
                ? Stream.empty()
                : Stream.of(flaw(
                        key,
                        lost.contains(TaskProlog.FILE),
                        "is null, or has a null, so Slurm loses " + Words.some(lost) + ".",
                        NULL_REMOVES));
    }

    /** Slurm executes these itself. The stack's own keys get a first line from us, and have checks of their own. */
    private Stream<Flaw> ofScripts(String kind) {
        String key = kind + "Scripts";
        return Json.sorted(site.spec()
                        .values()
                        .getOrDefault(Names.SLURM_RELEASE, Json.obj())
                        .path(key))
                .entrySet()
                .stream()
                .filter(script -> script.getValue().isTextual()
                        && !Late.in(script.getValue().asText()))
                .flatMap(script -> (script.getValue().asText().startsWith("#!")
                                ? Shebang.fault(script.getValue().asText())
                                : Optional.of("it has no #! line"))
                                .map(fault -> flaw(
                                        key + "." + script.getKey(),
                                        true,
                                        "cannot be run: " + fault + ".",
                                        "Start the text with `|`, and write #!/bin/bash alone on its first line."))
                                .stream());
    }

    private Stream<Flaw> removed(String path, String consequence) {
        JsonNode value = Json.at(sent, path);
        return (value.isNull() || value.isMissingNode()) && !isLate(path)
                ? Stream.of(flaw(path, true, "is removed by a null, " + consequence + ".", NULL_REMOVES))
                : Stream.empty();
    }

    /** Whether it, or a section above it, is an output of another resource. */
    private boolean isLate(String path) {
        return Stream.iterate(path, above -> !above.isEmpty(), above -> above.replaceFirst("\\.?[^.]*$", ""))
                .anyMatch(above -> Late.in(Json.at(sent, above).asText()));
    }

    private static Flaw flaw(String path, boolean certain, String message, String fix) {
        return new Flaw("values." + Names.SLURM_RELEASE + "." + path, certain, message, fix);
    }
}
