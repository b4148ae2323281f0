package dev.slurmstack.support;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** All that scheduling and the rules read of a pod, in a form in which two accounts of it can be compared. */
public final class PodFacts {
    private PodFacts() {}

    /** Tolerations, selectors, affinity and requests. */
    public static ObjectNode placement(JsonNode spec) {
        var pod = dev.slurmstack.policy.model.Pod.read(obj("spec", spec));
        return obj(
                // The API server adds these two to every pod.
                "tolerations",
                        pod.tolerations().stream()
                                .filter(toleration -> !toleration.key().startsWith("node.kubernetes.io/"))
                                .map(Object::toString)
                                .sorted()
                                .toList(),
                "nodeSelector", pod.nodeSelector(),
                "affinity", Json.unlessEmpty(spec.path("affinity")),
                "hostNetwork", pod.hostNetwork(),
                "requests", pod.requests());
    }

    /** Also labels, and each container's ports, volumes and mounts. */
    public static ObjectNode all(JsonNode template) {
        JsonNode spec = template.path("spec");
        Map<String, String> labels = new TreeMap<>(Json.textMap(template.at("/metadata/labels")));
        // Hashes, and the operator's mark on a worker that runs a job.
        labels.keySet().removeIf(key -> key.endsWith("hash") || key.endsWith("/pod-protect"));
        Map<String, JsonNode> volumes = new TreeMap<>();
        spec.path("volumes").forEach(volume -> volumes.put(volume.path("name").asText(), source(volume)));
        volumes.keySet().removeIf(PodFacts::isToken);
        return Json.merge(
                placement(spec),
                obj(
                        "labels", labels,
                        "volumes", volumes,
                        "containers",
                                dev.slurmstack.policy.model.Pod.read(template).containers().stream()
                                        .map(container -> obj(
                                                "name", container.name(),
                                                "phase", container.phase().name(),
                                                "image", container.image(),
                                                "requests", container.requests(),
                                                "limits", container.limits(),
                                                "ports",
                                                        Json.list(
                                                                        container
                                                                                .json()
                                                                                .path("ports"),
                                                                        port -> port.path("name")
                                                                                        .asText() + ":"
                                                                                + port.path("containerPort")
                                                                                        .asInt())
                                                                .stream()
                                                                .sorted()
                                                                .toList(),
                                                "mounts",
                                                        Json.list(
                                                                        container
                                                                                .json()
                                                                                .path("volumeMounts"),
                                                                        PodFacts::mount)
                                                                .stream()
                                                                .filter(mount -> !isToken(mount))
                                                                .sorted()
                                                                .toList()))
                                        .toList()));
    }

    private static boolean isToken(String name) {
        return name.startsWith("kube-api-access-");
    }

    private static String mount(JsonNode mount) {
        return mount.path("name").asText() + "/" + mount.path("subPath").asText() + " at "
                + mount.path("mountPath").asText() + (mount.path("readOnly").asBoolean() ? " (ro)" : "");
    }

    private static JsonNode source(JsonNode volume) {
        JsonNode source = Json.merge(volume).without("name");
        return obj(
                "kind", List.copyOf(Json.sorted(source).keySet()),
                "uses",
                        Stream.of("name", "secretName", "claimName", "medium", "sizeLimit")
                                .flatMap(field -> source.findValuesAsText(field).stream())
                                .distinct()
                                .sorted()
                                .toList());
    }
}
