package dev.slurmstack.charts;

import static dev.slurmstack.data.Json.obj;

import dev.slurmstack.data.Json;
import dev.slurmstack.kube.Labels;
import java.util.List;
import java.util.Map;

/** The operator and its webhook. */
final class SlinkyOperatorProfile implements ConventionalProfile {
    @Override
    public Chart chart() {
        return Pins.SLINKY_OPERATOR;
    }

    @Override
    public List<ChartPod> pods(Release release) {
        return List.of(pod(release, "operator", ""), pod(release, "webhook", "-webhook"));
    }

    private ChartPod pod(Release release, String path, String suffix) {
        String name = Json.text(release.values().path("nameOverride"), chart().name()) + suffix;
        return new ChartPod(
                "Deployment",
                release.targetNamespace(),
                name,
                path,
                Map.of(Labels.APP, name, Labels.INSTANCE, release.name()),
                obj(
                        "replicas",
                        1,
                        "image",
                        obj("repository", "ghcr.io/slinkyproject/slurm-operator" + suffix, "tag", chart().version())));
    }

    @Override
    public List<String> beyondProfile() {
        return List.of("extraObjects");
    }
}
