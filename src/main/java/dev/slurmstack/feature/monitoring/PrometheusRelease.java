package dev.slurmstack.feature.monitoring;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Json;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.kube.Toleration;
import dev.slurmstack.plan.ChartImages;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.SecretUse;
import dev.slurmstack.plan.Site;
import dev.slurmstack.spec.StackSpec;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The release of kube-prometheus-stack. */
record PrometheusRelease(Site site) {
    static final Resources NODE_EXPORTER = Resources.of(10, 32);
    static final String ADDRESS = "monitoring-prometheus." + Names.SYSTEM_NAMESPACE + ":9090";

    private static final Resources SIDECAR = Resources.of(10, 96);
    private static final SecretUse PASSWORD = new SecretUse("monitoring-admin", "password");
    private static final int PASSWORD_BYTES = 20;

    /** By their place in the values. */
    private static final Map<String, Resources> SERVICES = Map.of(
            "prometheusOperator", Resources.of(20, 96),
            "prometheus.prometheusSpec", Resources.of(200, 1024),
            "alertmanager.alertmanagerSpec", Resources.of(10, 64),
            "grafana", Resources.of(50, 256),
            "kube-state-metrics", Resources.of(10, 96));

    static Resources requests() {
        return SERVICES.values().stream().reduce(SIDECAR.times(2), Resources::plus);
    }

    void declare(Scope scope) {
        // The chart would make up another at each render, which `diff` would take for a change.
        PASSWORD.declareKept(scope, "admin", Names.SYSTEM_NAMESPACE, PASSWORD_BYTES, true);
        Stream<ObjectNode> images = new TreeMap<>(Pins.MONITORING_IMAGES)
                .entrySet().stream().map(image -> {
                    ObjectNode parts = ChartImages.inParts(image.getValue());
                    return Json.nest(
                            image.getKey(),
                            obj(
                                    "image",
                                    Json.merge(
                                            parts,
                                            ChartImages.byRegistry(
                                                    parts.path("repository").asText()))));
                });
        Stream<ObjectNode> placed = new TreeMap<>(SERVICES)
                .entrySet().stream()
                        .map(service -> Json.nest(
                                service.getKey(),
                                Json.merge(
                                        site.placement().toJson(),
                                        obj("resources", service.getValue().asRequests()))));
        site.installInSystem(
                scope.then(),
                StackSpec.MONITORING,
                Pins.MONITORING,
                Stream.concat(images, placed).reduce(own(), (all, more) -> Json.merge(all, more)));
    }

    private ObjectNode own() {
        ObjectNode off = obj("enabled", false);
        ObjectNode admin = obj("env", obj("REQ_USERNAME", "admin"));
        return obj(
                "fullnameOverride",
                "monitoring",
                "cleanPrometheusOperatorObjectNames",
                true,
                // Many clusters hide these or label them otherwise, and each would then be an alert that never ends.
                "kubeControllerManager",
                off,
                "kubeScheduler",
                off,
                "kubeEtcd",
                off,
                "kubeProxy",
                off,
                "coreDns",
                off,
                // Workers fill their nodes on purpose.
                "defaultRules",
                obj("disabled", obj("KubeCPUOvercommit", true, "KubeMemoryOvercommit", true)),
                "prometheusOperator",
                obj("admissionWebhooks", off, "tls", off),
                "prometheus",
                obj(
                        "prometheusSpec",
                        obj(
                                "podMonitorSelectorNilUsesHelmValues",
                                false,
                                "serviceMonitorSelectorNilUsesHelmValues",
                                false,
                                "ruleSelectorNilUsesHelmValues",
                                false,
                                "retention",
                                "30d",
                                "retentionSize",
                                "40GiB",
                                "persistentVolumeClaimRetentionPolicy",
                                obj("whenDeleted", "Delete"),
                                "storageSpec",
                                Json.nest(
                                        "volumeClaimTemplate",
                                        obj(
                                                "spec",
                                                site.claim("db", "50Gi", "ReadWriteOnce")
                                                        .spec())))),
                "grafana",
                obj(
                        "fullnameOverride",
                        "monitoring-grafana",
                        "testFramework",
                        off,
                        "admin",
                        obj("existingSecret", PASSWORD.name(), "passwordKey", PASSWORD.key()),
                        "env",
                        obj("GF_SECURITY_ADMIN_USER", "admin"),
                        "sidecar",
                        obj("resources", SIDECAR.asRequests(), "dashboards", admin, "datasources", admin)),
                "kube-state-metrics",
                obj("fullnameOverride", "monitoring-kube-state-metrics"),
                "prometheus-node-exporter",
                obj(
                        "fullnameOverride",
                        "monitoring-node-exporter",
                        "image",
                        obj("distroless", false),
                        "tolerations",
                        arr(Toleration.exists("", "")),
                        "resources",
                        NODE_EXPORTER.asRequests()));
    }
}
