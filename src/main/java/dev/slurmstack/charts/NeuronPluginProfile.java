package dev.slurmstack.charts;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.NodeAffinity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.kube.Toleration;
import java.util.List;
import java.util.Map;

/** The Neuron device plugin and the node problem detector, which both follow {@code neuronInstances}. */
final class NeuronPluginProfile implements ConventionalProfile {
    private static final List<String> INSTANCES = List.of(
            "trn1.2xlarge",
            "trn1.32xlarge",
            "trn1n.32xlarge",
            "trn2.3xlarge",
            "trn2.48xlarge",
            "trn2u.48xlarge",
            "inf1.xlarge",
            "inf1.2xlarge",
            "inf1.6xlarge",
            "inf1.24xlarge",
            "inf2.xlarge",
            "inf2.8xlarge",
            "inf2.24xlarge",
            "inf2.48xlarge");

    @Override
    public Chart chart() {
        return Pins.NEURON_PLUGIN;
    }

    @Override
    public List<ChartPod> pods(Release release) {
        JsonNode given = release.values().path("neuronInstances");
        ObjectNode affinity =
                NodeAffinity.requiring(Labels.INSTANCE_TYPE, given.isArray() ? Json.texts(given) : INSTANCES);
        return List.of(
                new ChartPod(
                        "DaemonSet",
                        "kube-system",
                        "neuron-device-plugin",
                        "devicePlugin",
                        Map.of("name", "neuron-device-plugin-ds"),
                        obj(
                                "image",
                                obj(
                                        "repository",
                                        "public.ecr.aws/neuron/neuron-device-plugin",
                                        "tag",
                                        "as-the-chart-pins"),
                                "priorityClassName",
                                "system-node-critical",
                                "affinity",
                                affinity,
                                "tolerations",
                                arr(
                                        Toleration.exists("CriticalAddonsOnly", ""),
                                        Toleration.exists("aws.amazon.com/neuron", Taint.NO_SCHEDULE)))),
                new ChartPod(
                        "DaemonSet",
                        "neuron-healthcheck-system",
                        "node-problem-detector",
                        "npd",
                        Map.of("app", "node-problem-detector"),
                        obj(
                                "image",
                                "registry.k8s.io/node-problem-detector/node-problem-detector:as-the-chart-pins",
                                "resources",
                                Resources.of(10, 80).asRequests(),
                                "affinity",
                                affinity,
                                "tolerations",
                                arr(
                                        Toleration.exists("", Taint.NO_SCHEDULE),
                                        Toleration.exists("", Taint.NO_EXECUTE)))));
    }

    @Override
    public List<String> beyondProfile() {
        return List.of("scheduler.enabled", "draDriver.enabled", "npd.nodeRecovery.enabled");
    }
}
