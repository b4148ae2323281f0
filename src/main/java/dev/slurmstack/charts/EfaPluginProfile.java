package dev.slurmstack.charts;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.NodeAffinity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.kube.Toleration;
import java.util.List;
import java.util.Map;

/** The EFA device plugin. Its chart adds the given tolerations to its own, and builds the affinity itself. */
final class EfaPluginProfile implements ConventionalProfile {
    @Override
    public Chart chart() {
        return Pins.EFA_PLUGIN;
    }

    @Override
    public List<ChartPod> pods(Release release) {
        String name = release.fullName(chart().name());
        JsonNode types = release.values().at("/supportedInstanceLabels/values");
        // The chart's own list is of the types that have EFA.
        ObjectNode term = obj(
                "matchExpressions",
                arr(
                        Json.when(types.isArray(), obj("key", Labels.INSTANCE_TYPE, "operator", "In", "values", types)),
                        obj("key", "eks.amazonaws.com/compute-type", "operator", "NotIn", "values", arr("auto"))));
        return List.of(new ChartPod(
                "DaemonSet",
                release.namespace(),
                name,
                "",
                Map.of("name", name),
                obj(
                        "image",
                                obj(
                                        "repository",
                                        "602401143452.dkr.ecr.us-west-2.amazonaws.com/eks/aws-efa-k8s-device-plugin",
                                        "tag",
                                        "v0.5.20"),
                        "priorityClassName", "system-node-critical",
                        "hostNetwork", true,
                        "resources", Resources.of(10, 20).asRequests(),
                        "affinity",
                                obj("nodeAffinity", obj(NodeAffinity.REQUIRED, obj("nodeSelectorTerms", arr(term)))))));
    }

    @Override
    public List<KubeObject> objects(Release release) {
        JsonNode given = release.values().path("tolerations");
        ObjectNode values = Json.merge(
                        release.values(),
                        obj(
                                "tolerations",
                                given.isTextual()
                                        ? given
                                        : arr(Toleration.exists("CriticalAddonsOnly", ""))
                                                .addAll(Json.items(given))))
                .without("affinity");
        return ConventionalProfile.super.objects(
                new Release(release.name(), release.namespace(), release.chart(), values));
    }

    @Override
    public List<String> beyondProfile() {
        return List.of("supportedInstanceLabels.keys");
    }
}
