package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Json;
import dev.slurmstack.eks.Catalog;
import dev.slurmstack.eks.InstanceType;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.kube.Labels;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The device plugins for EKS pools. An existing cluster has its own, or its nodes would offer no device. */
final class DevicePluginPlan {
    private DevicePluginPlan() {}

    static Bundle of(Site site) {
        if (site.spec().eks().isEmpty()) {
            return Bundle.EMPTY;
        }
        List<Part> plugins = new ArrayList<>();
        List<Pool> nvidia = site.poolsOf(Vendor.NVIDIA);
        if (!nvidia.isEmpty()) {
            // MOFED would claim the devices of the EFA plugin.
            plugins.add(site.systemRelease(
                    "nvidia-device-plugin", Pins.NVIDIA_PLUGIN, daemon(nvidia).put("mofedEnabled", false)));
        }
        List<Pool> neuron = site.poolsOf(Vendor.NEURON);
        if (!neuron.isEmpty()) {
            plugins.add(site.systemRelease(
                    "neuron-device-plugin",
                    Pins.NEURON_PLUGIN,
                    obj(
                            "neuronInstances", types(type -> type.vendor().equals(Optional.of(Vendor.NEURON))),
                            "devicePlugin", daemon(neuron),
                            "npd", obj("enabled", false))));
        }
        List<Pool> efa = site.pools().stream().filter(Pool::hasEfa).toList();
        if (!efa.isEmpty()) {
            // The plugin fails on a node whose type could have EFA and that was launched without.
            plugins.add(site.systemRelease(
                    "aws-efa-k8s-device-plugin",
                    Pins.EFA_PLUGIN,
                    Json.merge(
                            daemon(efa),
                            obj(
                                    "nodeSelector",
                                    obj(Labels.EFA, "true"),
                                    "supportedInstanceLabels",
                                    obj("values", types(type -> type.efas() > 0))))));
        }
        return Bundle.EMPTY.then(plugins);
    }

    /** From the catalog, not from the pools, so that a new pool does not restart the plugin under the others. */
    private static List<String> types(Predicate<InstanceType> wanted) {
        return Catalog.names().stream()
                .map(InstanceType::parse)
                .filter(wanted)
                .map(InstanceType::name)
                .toList();
    }

    private static ObjectNode daemon(List<Pool> pools) {
        return obj("tolerations", Pool.tolerationsFor(pools), "resources", Requests.DEVICE_PLUGIN.asRequests());
    }
}
