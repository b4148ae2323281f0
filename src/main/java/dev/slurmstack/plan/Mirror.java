package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Late;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.spec.ImagesSpec;
import dev.slurmstack.spec.StackSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Points every image of our own resources at the user's registry, and gives every pod the pull secrets. It goes over the
 * finished declarations, so that no feature can forget it.
 */
record Mirror(ImagesSpec spec) {
    private static final String PULL_SECRETS = "imagePullSecrets";

    /** By each image, the name of its copy. */
    SortedMap<String, String> copies(Stream<Declared> resources, List<String> more) {
        SortedMap<String, String> copies = new TreeMap<>();
        UnaryOperator<String> note = image -> {
            copies.put(ImageName.parse(image).toString(), target(image));
            return image;
        };
        more.forEach(note::apply);
        resources.forEach(resource -> renamed(contents(resource), note));
        Map<String, String> sources = new HashMap<>();
        copies.forEach((source, target) -> Optional.ofNullable(sources.put(target, source))
                .filter(other -> !other.equals(target) && !source.equals(target))
                .ifPresent(other -> {
                    throw new BadInput("images.registry: " + other + " and " + source + " would both become " + target
                            + ". Name one of them by its copy.");
                }));
        return copies;
    }

    /** The pull secret that we make, for a namespace that has pods of ours. */
    void declareSecret(Scope scope, String label, String namespace) {
        new SecretUse(
                        Names.PULL_SECRET,
                        SecretUse.DOCKER_CONFIG,
                        spec.pullSecretFromConfig().map(SecretUse::fromConfig))
                .declareGiven(scope, label + "-registry", namespace);
    }

    String target(String image) {
        ImageName name = ImageName.parse(image);
        // One that another resource names is in a registry of the user's already.
        return Late.starts(image)
                ? image
                : spec.registry().map(name::in).orElse(name).toString();
    }

    Declared applied(Declared resource) {
        Optional<Release> release = ours(resource);
        if (release.isEmpty() && !resource.inputs().path("spec").has("template")) {
            return resource;
        }
        String field = release.isPresent() ? "values" : "spec";
        ObjectNode part = Json.merge(
                spec.registry().isPresent()
                        ? renamed(contents(resource), this::target)
                        : resource.inputs().path(field));
        if (release.filter(found -> found.chart().equals(Pins.AUTOSCALER)).isPresent()) {
            // This chart takes bare names.
            List<String> names = withSecrets(obj(), "").findValuesAsText("name");
            part = Json.join(part, obj("image", obj("pullSecrets", names)));
        } else if (release.filter(found -> found.chart().equals(Pins.SLINKY_CRDS))
                .isEmpty()) {
            part = withSecrets(
                    part,
                    release.map(found -> ChartImages.of(found).pullSecrets()).orElse("template.spec"));
        }
        return resource.with(Json.merge(resource.inputs()).setAll(obj(field, Json.unlessEmpty(part))));
    }

    private static Optional<Release> ours(Declared resource) {
        return resource.release().filter(release -> StackSpec.OWN_RELEASES.contains(release.name()));
    }

    private static JsonNode contents(Declared resource) {
        return ours(resource)
                .<JsonNode>map(release -> ChartImages.of(release).spelledOut(release.values()))
                .orElse(resource.inputs().path("spec"));
    }

    private ObjectNode withSecrets(ObjectNode json, String path) {
        List<JsonNode> ours = Stream.concat(
                        spec.pullSecrets().stream(), spec.pullSecretFromConfig().map(key -> Names.PULL_SECRET).stream())
                .<JsonNode>map(name -> obj("name", name))
                .toList();
        List<JsonNode> all = Stream.concat(
                        ours.stream(), Json.items(Json.at(json, path).path(PULL_SECRETS)).stream())
                .distinct()
                .toList();
        return ours.isEmpty() ? json : Json.merge(json, Json.nest(path, obj(PULL_SECRETS, all)));
    }

    /** A copy in which each image, whole or in parts, has its new name. */
    private static JsonNode renamed(JsonNode node, UnaryOperator<String> rename) {
        if (node.isArray()) {
            return arr().addAll(Json.list(node, item -> renamed(item, rename)));
        } else if (!node.isObject()) {
            return node;
        }
        ObjectNode copy = obj();
        node.properties()
                .forEach(field -> copy.set(
                        field.getKey(),
                        switch (field.getKey()) {
                            case "image" -> renamedImage(field.getValue(), rename);
                            // Users' own keys.
                            case "labels",
                                    "annotations",
                                    "nodeSelector",
                                    "podLabels",
                                    "podAnnotations",
                                    "configFiles",
                                    "data" -> field.getValue();
                            default -> renamed(field.getValue(), rename);
                        }));
        return copy;
    }

    private static JsonNode renamedImage(JsonNode image, UnaryOperator<String> rename) {
        if (image.isTextual()) {
            return TextNode.valueOf(rename.apply(image.textValue()));
        } else if (image.has("reference")) {
            return Json.merge(
                    image, obj("reference", rename.apply(image.path("reference").asText())));
        } else if (!image.has("repository")) {
            // As KEDA's, which holds several by name.
            ObjectNode each = obj();
            image.forEachEntry((name, one) -> each.set(name, one.has("repository") ? renamedImage(one, rename) : one));
            return image.isObject() ? each : image;
        }
        String digest = Json.text(image.path("digest"));
        String version = digest.isEmpty() ? ":" + Json.text(image.path("tag"), "latest") : "@" + digest;
        String registry = Json.text(image.path("registry"));
        String whole = rename.apply((registry.isEmpty() ? "" : registry + "/")
                + image.path("repository").asText()
                + version);
        String name = whole.substring(0, whole.length() - version.length());
        return Json.merge(image, registry.isEmpty() ? obj("repository", name) : ChartImages.byRegistry(name));
    }
}
