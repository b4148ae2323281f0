package dev.slurmstack.charts;

import static dev.slurmstack.data.Json.obj;

import dev.slurmstack.kube.Labels;
import java.util.List;
import java.util.Map;

/** Cluster Autoscaler's one Deployment. */
final class AutoscalerProfile implements ConventionalProfile {
    @Override
    public Chart chart() {
        return Pins.AUTOSCALER;
    }

    @Override
    public List<ChartPod> pods(Release release) {
        return List.of(new ChartPod(
                "Deployment",
                release.namespace(),
                release.fullName("aws-" + chart().name()),
                "",
                Map.of(Labels.APP, "aws-" + chart().name(), Labels.INSTANCE, release.name()),
                obj(
                        "replicaCount",
                        1,
                        "priorityClassName",
                        "system-cluster-critical",
                        "image",
                        Pins.autoscalerImage("1.35"))));
    }

    @Override
    public List<String> beyondProfile() {
        return List.of("extraObjects", "extraVolumeSecrets", "initContainers");
    }
}
