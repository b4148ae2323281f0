package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.spec.ImagesSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Points every image of our own parts at the user's registry, and gives every pod the pull secrets. It goes over the
 * finished parts, so that no feature can forget it.
 */
record Mirror(ImagesSpec spec) {
    private static final String PULL_SECRETS = "imagePullSecrets";

    Bundle applied(Bundle bundle) {
        return new Bundle(
                bundle.stages().stream()
                        .map(stage -> stage.stream().map(this::applied).toList())
                        .toList(),
                bundle.guarded());
    }

    /** By each image, the name of its copy. */
    SortedMap<String, String> copies(List<Bundle> bundles, List<String> more) {
        SortedMap<String, String> copies = new TreeMap<>();
        UnaryOperator<String> note = image -> {
            copies.put(ImageName.parse(image).toString(), target(image));
            return image;
        };
        more.forEach(note::apply);
        bundles.stream().flatMap(bundle -> bundle.parts().stream()).forEach(part -> renamed(contents(part), note));
        Map<String, String> sources = new HashMap<>();
        copies.forEach((source, target) -> Optional.ofNullable(sources.put(target, source))
                .filter(other -> !other.equals(target) && !source.equals(target))
                .ifPresent(other -> {
                    throw new BadInput("images.registry: " + other + " and " + source + " would both become " + target
                            + ". Name one of them by its copy.");
                }));
        return copies;
    }

    /** The pull secret that we make, in each namespace that has pods of ours. */
    List<Part> secrets(Site site) {
        boolean neuron =
                site.spec().eks().isPresent() && !site.poolsOf(Vendor.NEURON).isEmpty();
        Map<String, String> namespaces =
                new TreeMap<>(Map.of("slurm", site.namespace(), "system", Names.SYSTEM_NAMESPACE));
        if (neuron) {
            namespaces.put("neuron", "kube-system");
        }
        return spec.pullSecretFromConfig().stream()
                .flatMap(key -> namespaces.entrySet().stream()
                        .<Part>map(namespace -> new Part.GivenSecret(
                                namespace.getKey() + "-registry",
                                namespace.getValue(),
                                Names.PULL_SECRET,
                                Part.Secret.DOCKER_CONFIG,
                                new Part.FromConfig(key))))
                .toList();
    }

    private String target(String image) {
        ImageName name = ImageName.parse(image);
        return spec.registry().map(name::in).orElse(name).toString();
    }

    private Part applied(Part part) {
        if (part instanceof Part.Install install) {
            Release release = install.release();
            ChartImages chart = ChartImages.of(release);
            ObjectNode values =
                    spec.registry().isPresent() ? (ObjectNode) renamed(contents(part), this::target) : release.values();
            boolean hasPods = !chart.defaults().isEmpty() || release.name().equals(Names.SLURM_RELEASE);
            return new Part.Install(
                    install.name(),
                    new Release(
                            release.name(),
                            release.namespace(),
                            release.chart(),
                            hasPods ? withSecrets(values, chart.pullSecrets()) : values),
                    install.createNamespace());
        }
        if (part instanceof Part.Manifest manifest && manifest.object().spec().has("template")) {
            ObjectNode json = manifest.object().json();
            json = spec.registry().isPresent() ? (ObjectNode) renamed(json, this::target) : json;
            return new Part.Manifest(manifest.name(), new KubeObject(withSecrets(json, "spec.template.spec")));
        }
        return part;
    }

    private static JsonNode contents(Part part) {
        if (part instanceof Part.Install install) {
            return ChartImages.of(install.release())
                    .spelledOut(install.release().values());
        }
        return part instanceof Part.Manifest manifest ? manifest.object().spec() : obj();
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
            return image;
        }
        String digest = Json.text(image.path("digest"));
        String version = digest.isEmpty() ? ":" + Json.text(image.path("tag"), "latest") : "@" + digest;
        String whole = rename.apply(image.path("repository").asText() + version);
        return Json.merge(image, obj("repository", whole.substring(0, whole.length() - version.length())));
    }
}
