package dev.slurmstack.charts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;

/** A chart with its values. */
public record Release(String name, String namespace, Chart chart, ObjectNode values, PostRender postRender) {
    public Release(String name, String namespace, Chart chart, ObjectNode values) {
        this(name, namespace, chart, values, PostRender.NONE);
    }

    public Release with(ObjectNode otherValues, PostRender then) {
        return new Release(name, namespace, chart, otherValues, then);
    }

    /** From the inputs of its resource. */
    public static Release read(JsonNode inputs) {
        return new Release(
                Json.text(inputs.path("name")),
                Json.text(inputs.path("namespace"), "default"),
                new Chart(
                        Json.text(inputs.path("chart")),
                        Json.optionalText(inputs.at("/repositoryOpts/repo")),
                        Json.optionalText(inputs.path("version"))),
                Json.merge(inputs.path("values")),
                inputs.has("postrender") ? PostRender.read(Json.text(inputs.path("description"))) : PostRender.NONE);
    }

    /** The name that Helm's usual {@code fullname} helper gives. */
    String fullName(String chartName) {
        String base = Json.text(values.path("nameOverride"), chartName);
        return Json.text(values.path("fullnameOverride"), name.contains(base) ? name : name + "-" + base);
    }

    String targetNamespace() {
        return Json.text(values.path("namespaceOverride"), namespace);
    }

    /** Charts take an image whole, or as a repository with a tag or a digest. */
    public static String image(JsonNode image) {
        if (image.isTextual()) {
            return image.textValue();
        }
        String digest = Json.text(image.path("digest"));
        return Json.optionalText(image.path("registry"))
                        .filter(host -> !host.isEmpty())
                        .map(host -> host + "/")
                        .orElse("")
                + Json.text(image.path("repository"))
                + (digest.isEmpty() ? ":" + Json.text(image.path("tag")) : "@" + digest);
    }
}
