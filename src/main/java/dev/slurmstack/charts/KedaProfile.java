package dev.slurmstack.charts;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.Definitions;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Resources;
import java.util.List;
import java.util.Map;

/** KEDA's operator and its metrics server. They share the placement at the top of the values. */
final class KedaProfile implements Profile {
    private static final String OPERATOR = "keda-operator";
    private static final String SERVER = OPERATOR + "-metrics-apiserver";

    @Override
    public Chart chart() {
        return Pins.KEDA;
    }

    @Override
    public List<KubeObject> objects(Release release) {
        return List.of(
                Definitions.ofKeda(),
                deployment(release, OPERATOR, "keda", "operator"),
                deployment(release, SERVER, "metricsApiServer", "metricServer"));
    }

    private static KubeObject deployment(Release release, String name, String image, String resources) {
        JsonNode values = release.values();
        ObjectNode own = obj(
                "image",
                values.path("image").path(image),
                "resources",
                values.path("resources").path(resources));
        ObjectNode defaults = obj(
                "replicas", 1,
                "nodeSelector", obj(Labels.OS, "linux"),
                "resources", Resources.of(100, 100).asRequests());
        return new ChartPod("Deployment", release.namespace(), name, "", Map.of("app", name), defaults)
                .render(new Release(
                        release.name(),
                        release.namespace(),
                        release.chart(),
                        Json.merge(values).setAll(own)));
    }

    @Override
    public List<KubeObject> madeByItsPods(Release release) {
        return List.of(KubeObject.of("v1", "Secret", release.namespace(), "kedaorg-certs", obj()));
    }

    @Override
    public Map<String, String> placementPaths(Release release) {
        return Map.of("Deployment/" + OPERATOR, "", "Deployment/" + SERVER, "");
    }

    @Override
    public List<String> beyondProfile() {
        return List.of("extraObjects", "operator", "metricsServer", "webhooks.enabled", "volumes");
    }
}
