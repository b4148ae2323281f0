package dev.slurmstack.policy.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.Resources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A container of a pod. */
public record Container(String name, Phase phase, Resources requests, Resources limits, JsonNode json) {
    public enum Phase {
        INIT,
        /** An init container that goes on running. */
        SIDECAR,
        MAIN
    }

    static Container read(JsonNode json, boolean init) {
        Phase phase = !init
                ? Phase.MAIN
                : Json.text(json.path("restartPolicy")).equals("Always") ? Phase.SIDECAR : Phase.INIT;
        JsonNode resources = json.path("resources");
        return new Container(
                Json.text(json.path("name")),
                phase,
                Resources.requestedBy(resources),
                Resources.read(resources.path("limits")),
                json);
    }

    public String image() {
        return Json.text(json.path("image"));
    }

    public List<JsonNode> mounts() {
        return Json.items(json.path("volumeMounts"));
    }

    public Optional<JsonNode> mountAt(String path) {
        return mounts().stream().filter(mount -> pathOf(mount).equals(path)).findFirst();
    }

    public static String pathOf(JsonNode mount) {
        return mount.path("mountPath").asText().replaceFirst("(?<=.)/+$", "");
    }

    public List<JsonNode> ports() {
        return Json.items(json.path("ports"));
    }

    /** Its command and arguments. */
    public List<String> words() {
        List<String> words = new ArrayList<>(Json.texts(json.path("command")));
        words.addAll(Json.texts(json.path("args")));
        return Collections.unmodifiableList(words);
    }

    public Optional<String> variable(String variable) {
        return Json.items(json.path("env")).stream()
                .filter(entry -> entry.path("name").asText().equals(variable))
                .map(entry -> entry.path("value").asText())
                .findFirst();
    }

    /** Whether it is one of Slurm's daemons, by its name, its command, or else its image. */
    public boolean runs(String program) {
        if (name.equals(program)) {
            return true;
        }
        List<String> words = words();
        return words.isEmpty() || words.get(0).startsWith("-")
                ? image().contains(program) && image().matches("(.*/)?" + program + "([-:@][^/]*)?")
                : words.stream()
                        .anyMatch(word -> word.contains(program)
                                && word.matches("(?s)(.*(exec|&&|;|\\n) *)?(\\S*/)?" + program + "( .*)?"));
    }
}
