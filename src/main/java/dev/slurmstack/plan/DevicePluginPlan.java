package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Json;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.eks.Catalog;
import dev.slurmstack.eks.InstanceType;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.kube.Labels;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The device plugins for EKS pools. An existing cluster has its own, or its nodes would offer no device. */
final class DevicePluginPlan {
    private DevicePluginPlan() {}

    static Bundle of(Site site) {
        return new Bundle(
                "DevicePlugins",
                "plugins",
                "plugins",
                Bundle.Phase.SERVICES,
                scope -> site.spec().eks().ifPresent(eks -> declare(site, scope)));
    }

    private static void declare(Site site, Scope scope) {
        for (Vendor vendor : Vendor.values()) {
            List<Pool> pools = site.poolsOf(vendor);
            vendor.onEks()
                    .filter(on -> !pools.isEmpty())
                    .ifPresent(on -> site.installInSystem(
                            scope,
                            on.release(),
                            on.chart(),
                            on.values()
                                    .apply(
                                            daemon(pools),
                                            () -> types(type -> type.vendor().equals(Optional.of(vendor))))));
        }
        List<Pool> efa = site.pools().stream().filter(Pool::hasEfa).toList();
        if (!efa.isEmpty()) {
            // The plugin fails on a node whose type could have EFA and that was launched without.
            ObjectNode where = obj(
                    "nodeSelector",
                    obj(Labels.EFA, "true"),
                    "supportedInstanceLabels",
                    obj("values", types(type -> type.efas() > 0)));
            site.installInSystem(scope, "aws-efa-k8s-device-plugin", Pins.EFA_PLUGIN, Json.merge(daemon(efa), where));
        }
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
