package dev.slurmstack.charts;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.NodeAffinity;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.kube.Toleration;
import java.util.List;
import java.util.Map;

/** The device plugin, and the MPS daemon that runs only on nodes labelled for it. */
final class NvidiaPluginProfile implements ConventionalProfile {
    @Override
    public Chart chart() {
        return Pins.NVIDIA_PLUGIN;
    }

    @Override
    public List<ChartPod> pods(Release release) {
        String name = release.fullName(chart().name());
        Map<String, String> labels = Map.of(Labels.APP, chart().name(), Labels.INSTANCE, release.name());
        ObjectNode defaults = obj(
                "image",
                        obj(
                                "repository",
                                "nvcr.io/nvidia/k8s-device-plugin",
                                "tag",
                                "v" + chart().version().orElseThrow()),
                "priorityClassName", "system-node-critical",
                "tolerations",
                        arr(
                                Toleration.exists("CriticalAddonsOnly", ""),
                                Toleration.exists("nvidia.com/gpu", Taint.NO_SCHEDULE)),
                "affinity",
                        obj(
                                "nodeAffinity",
                                obj(
                                        NodeAffinity.REQUIRED,
                                        obj(
                                                "nodeSelectorTerms",
                                                arr(
                                                        term("feature.node.kubernetes.io/pci-10de.present", "true"),
                                                        term(
                                                                "feature.node.kubernetes.io/cpu-model.vendor_id",
                                                                "NVIDIA"),
                                                        term("nvidia.com/gpu.present", "true"))))));
        ObjectNode mps = Json.merge(defaults, obj("nodeSelector", obj("nvidia.com/mps.capable", "true")));
        if (!release.values().at("/devicePlugin/enabled").asBoolean(true)) {
            return List.of();
        }
        return List.of(
                new ChartPod("DaemonSet", release.targetNamespace(), name, "", labels, defaults),
                new ChartPod("DaemonSet", release.targetNamespace(), name + "-mps-control-daemon", "", labels, mps));
    }

    private static ObjectNode term(String key, String value) {
        return obj("matchExpressions", arr(obj("key", key, "operator", "In", "values", arr(value))));
    }

    @Override
    public List<String> beyondProfile() {
        return List.of("gfd.enabled", "nfd.enabled", "config");
    }
}
