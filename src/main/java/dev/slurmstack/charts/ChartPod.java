package dev.slurmstack.charts;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.kube.KubeObject;
import java.util.List;
import java.util.Map;

/**
 * A workload of a conventional chart, whose placement, resources and image sit side by side in the values.
 *
 * @param path where in the values; empty for the top level
 * @param defaults the chart's own values there
 */
record ChartPod(
        String kind, String namespace, String name, String path, Map<String, String> labels, ObjectNode defaults) {
    private static final List<String> POD_FIELDS = List.of(
            "tolerations", "nodeSelector", "affinity", "topologySpreadConstraints", "hostNetwork", "priorityClassName");

    ObjectNode settings(Release release) {
        return Json.merge(defaults, Json.at(release.values(), path));
    }

    boolean isEnabled(Release release) {
        return path.isEmpty() || settings(release).path("enabled").asBoolean(true);
    }

    KubeObject render(Release release) {
        ObjectNode settings = settings(release);
        JsonNode given = Json.at(release.values(), path);
        ObjectNode pod = obj(
                "containers",
                arr(obj(
                        "name", name,
                        "image", Release.image(settings.path("image")),
                        "resources", Json.unlessEmpty(settings.path("resources")))));
        POD_FIELDS.forEach(field -> pod.setAll(obj(field, Json.unlessEmpty(settings.path(field)))));
        if (Unknown.isSentinel(given.asText())) {
            pod.set("tolerations", given);
        }
        if (kind.equals("Job")) {
            return KubeObject.of(
                    "batch/v1",
                    kind,
                    namespace,
                    name,
                    obj(
                            "metadata",
                                    obj(
                                            "annotations",
                                            obj(
                                                    "helm.sh/hook",
                                                    "post-install",
                                                    "helm.sh/hook-delete-policy",
                                                    "before-hook-creation,hook-succeeded")),
                            "spec",
                                    obj(
                                            "template",
                                            obj(
                                                    "metadata",
                                                    obj("labels", labels),
                                                    "spec",
                                                    pod.put("restartPolicy", "OnFailure")))));
        }
        JsonNode replicas = settings.has("replicaCount") ? settings.path("replicaCount") : settings.path("replicas");
        return KubeObject.workload(
                kind, namespace, name, labels, obj("replicas", Json.when(kind.equals("Deployment"), replicas)), pod);
    }
}
