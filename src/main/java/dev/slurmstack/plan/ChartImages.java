package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.Json;
import dev.slurmstack.spec.StackSpec;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Where one of our charts takes its images and its pull secrets. A test holds this against the real charts.
 *
 * @param defaults by its path in the values, each image that the chart runs unless it is given another
 */
public record ChartImages(Map<String, String> defaults, String pullSecrets) {
    static ChartImages of(Release release) {
        String version = ":" + release.chart().version().orElseThrow();
        String certManager = "quay.io/jetstack/cert-manager-";
        String operator = "ghcr.io/slinkyproject/slurm-operator";
        return switch (release.name()) {
            case "cert-manager" ->
                new ChartImages(
                        Map.of(
                                "", certManager + "controller" + version,
                                "webhook", certManager + "webhook" + version,
                                "cainjector", certManager + "cainjector" + version,
                                "acmesolver", certManager + "acmesolver" + version,
                                "startupapicheck", certManager + "startupapicheck" + version),
                        "global");
            case "slurm-operator" ->
                new ChartImages(Map.of("operator", operator + version, "webhook", operator + "-webhook" + version), "");
            case "nvidia-device-plugin" ->
                new ChartImages(Map.of("", "nvcr.io/nvidia/k8s-device-plugin" + version.replace(":", ":v")), "");
            case "neuron-device-plugin" ->
                new ChartImages(Map.of("devicePlugin", Pins.NEURON_PLUGIN_IMAGE), "devicePlugin");
            case "aws-efa-k8s-device-plugin" -> new ChartImages(Map.of("", Pins.EFA_PLUGIN_IMAGE), "");
            // For sets that raw values add. Ours name their images.
            case Names.SLURM_RELEASE -> new ChartImages(setDefaults(release.values()), "");
            case StackSpec.MONITORING -> new ChartImages(Map.of(), "global");
            default -> new ChartImages(Map.of(), "");
        };
    }

    private static Map<String, String> setDefaults(JsonNode values) {
        Map<String, String> defaults = new TreeMap<>();
        Map.of("nodeset", List.of("slurmd", "logfile"), "loginset", List.of("login", "initconf"))
                .forEach((kind, containers) -> containers.stream()
                        .filter(container -> values.path(kind + "s")
                                .valueStream()
                                .anyMatch(set ->
                                        !set.path(container).path("image").has("repository")))
                        .forEach(container ->
                                defaults.put(kind + "Defaults." + container, Pins.slurmImage(containers.get(0)))));
        return defaults;
    }

    /** The values with every default spelled out. */
    ObjectNode spelledOut(ObjectNode values) {
        ObjectNode all = obj();
        for (Map.Entry<String, String> image : new TreeMap<>(defaults).entrySet()) {
            all = Json.merge(all, Json.nest(image.getKey(), obj("image", inParts(image.getValue()))));
        }
        return Json.overlay(all, values);
    }

    /** An image as the charts take it. They take a whole reference too, but Helm warns when a text replaces a table. */
    public static ObjectNode inParts(String reference) {
        String[] halves = reference.split("@");
        if (halves.length > 1) {
            return obj("repository", halves[0], "digest", halves[1]);
        }
        int colon = reference.lastIndexOf(':');
        // Without a tag of its own, an image would get the stock image's.
        return colon > reference.lastIndexOf('/')
                ? obj("repository", reference.substring(0, colon), "tag", reference.substring(colon + 1))
                : obj("repository", reference, "tag", "latest");
    }

    /** A repository as the charts take it that have a key for its host. */
    public static ObjectNode byRegistry(String repository) {
        String[] halves = repository.split("/", 2);
        return obj("registry", halves[0], "repository", halves[1]);
    }
}
