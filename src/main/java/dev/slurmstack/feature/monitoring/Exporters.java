package dev.slurmstack.feature.monitoring;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.plan.Extras;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Pool;
import dev.slurmstack.plan.Site;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.apps.DaemonSetBuilder;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The exporter of each pool's accelerators. A pool has its own, so that a change to one restarts no other. */
record Exporters(Site site) {
    static final Resources REQUESTS = Resources.of(20, 192);
    static final String APP = "accelerator-exporter";

    private static final String PORT = "metrics";

    void declare(Scope scope, Monitors monitors) {
        List<Pool> pools = site.pools().stream()
                .filter(pool -> pool.accelerator().isPresent())
                .toList();
        pools.forEach(pool -> scope.object(
                "exporter-" + pool.name(),
                daemon(pool, pool.accelerator().orElseThrow().vendor().exporter())));
        if (!pools.isEmpty()) {
            ObjectNode named = obj("sourceLabels", arr("__meta_kubernetes_pod_node_name"), "targetLabel", "node");
            scope.object(
                    "exporters",
                    monitors.monitor(
                            Names.SYSTEM_NAMESPACE, APP, APP, List.of(obj("port", PORT, "relabelings", arr(named)))));
        }
    }

    /** Privileged, since it must see every device while the worker holds them all. */
    private static KubeObject daemon(Pool pool, Vendor.Exporter exporter) {
        Map<String, String> labels = Map.of(Labels.APP, APP, Labels.POOL, pool.name());
        ContainerBuilder container = new ContainerBuilder()
                .withName("exporter")
                .withImage(exporter.image())
                .withCommand(exporter.command())
                .withResources(REQUESTS.asRequests())
                .withNewSecurityContext()
                .withPrivileged(true)
                .withRunAsUser(0L)
                .endSecurityContext()
                .addNewPort()
                .withName(PORT)
                .withContainerPort(exporter.port())
                .endPort();
        // Where the maker's runtime is not the default, only it gives a pod the driver's libraries.
        var pod = new PodSpecBuilder()
                .withAutomountServiceAccountToken(false)
                .withRuntimeClassName(pool.spec()
                        .pod()
                        .values()
                        .flatMap(values -> Json.optionalText(values.at("/podSpec/runtimeClassName")))
                        .orElse(null));
        for (String folder : exporter.hostFolders()) {
            String name = "host-" + exporter.hostFolders().indexOf(folder);
            pod.addNewVolume().withName(name).withNewHostPath(folder, null).endVolume();
            container.addToVolumeMounts(
                    Extras.at(name, folder).withReadOnly(true).build());
        }
        // A busy worker makes room for it only when its jobs have ended.
        DaemonSetBuilder daemon = new DaemonSetBuilder()
                .withNewMetadata()
                .addToAnnotations("pulumi.com/skipAwait", "true")
                .endMetadata();
        daemon.withNewSpec()
                .withNewSelector()
                .withMatchLabels(labels)
                .endSelector()
                .withNewTemplate()
                .withNewMetadata()
                .withLabels(labels)
                .endMetadata()
                .withSpec(pod.withContainers(container.build()).build())
                .endTemplate()
                .endSpec();
        return KubeObject.of(Names.SYSTEM_NAMESPACE, APP + "-" + pool.name(), daemon.build())
                .placed(new Placement(Pool.tolerationsFor(List.of(pool)), pool.selector(), Optional.empty()));
    }
}
