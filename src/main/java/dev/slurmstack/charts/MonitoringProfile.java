package dev.slurmstack.charts;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.Definitions;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.kube.Toleration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Prometheus' operator, Grafana and two exporters, and the Prometheus and the Alertmanager that the operator makes. */
final class MonitoringProfile implements Profile {
    private static final String NAME = "kube-prometheus-stack";
    private static final String NODES = "prometheus-node-exporter";
    private static final List<String> SERVICES = List.of("prometheusOperator", "grafana", "kube-state-metrics");
    private static final List<String> SERVERS = List.of("prometheus", "alertmanager");

    @Override
    public Chart chart() {
        return Pins.MONITORING;
    }

    @Override
    public List<KubeObject> objects(Release release) {
        return Stream.concat(
                        Definitions.ofPrometheus().stream(),
                        pods(release).filter(pod -> isInstalled(release, pod)).map(pod -> withSidecars(release, pod)))
                .toList();
    }

    private static boolean isInstalled(Release release, ChartPod pod) {
        String key = Map.of(NODES, "nodeExporter", "kube-state-metrics", "kubeStateMetrics")
                .getOrDefault(pod.path(), pod.path());
        return release.values().path(key).path("enabled").asBoolean(true);
    }

    private static Stream<ChartPod> pods(Release release) {
        JsonNode terms = arr(obj(
                "matchExpressions",
                arr(
                        obj("key", "eks.amazonaws.com/compute-type", "operator", "NotIn", "values", arr("fargate")),
                        obj("key", "type", "operator", "NotIn", "values", arr("virtual-kubelet")))));
        ObjectNode onNodes = obj(
                "hostNetwork",
                true,
                "nodeSelector",
                obj(Labels.OS, "linux"),
                "tolerations",
                arr(Toleration.exists("", Taint.NO_SCHEDULE)),
                "affinity",
                Json.nest(
                        "nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution",
                        obj("nodeSelectorTerms", terms)));
        return Stream.concat(
                SERVICES.stream().map(path -> pod(release, "Deployment", path, obj("replicas", 1))),
                Stream.of(pod(release, "DaemonSet", NODES, onNodes)));
    }

    private static ChartPod pod(Release release, String kind, String path, ObjectNode defaults) {
        String name = Json.text(
                release.values().path(path).path("fullnameOverride"),
                path.equals("prometheusOperator") ? release.fullName(NAME) + "-operator" : release.name() + "-" + path);
        return new ChartPod(
                kind,
                release.namespace(),
                name,
                path,
                Map.of(Labels.APP, name),
                defaults.set("image", TextNode.valueOf(Pins.MONITORING_IMAGES.get(path))));
    }

    /** Grafana's load its dashboards and its data sources. */
    private static KubeObject withSidecars(Release release, ChartPod pod) {
        KubeObject object = pod.render(release);
        JsonNode sidecar = release.values().at("/grafana/sidecar");
        Stream.of("dashboards", "datasources")
                .filter(kind -> pod.path().equals("grafana")
                        && sidecar.path(kind).path("enabled").asBoolean(true))
                .forEach(kind -> object.json()
                        .withArray("/spec/template/spec/containers")
                        .add(obj(
                                "name",
                                kind,
                                "image",
                                sidecar.has("image")
                                        ? Release.image(sidecar.path("image"))
                                        : Pins.MONITORING_IMAGES.get("grafana.sidecar"),
                                "resources",
                                Json.unlessEmpty(sidecar.path("resources")))));
        return object;
    }

    @Override
    public List<KubeObject> madeByItsPods(Release release) {
        return SERVERS.stream()
                .filter(server -> release.values().path(server).path("enabled").asBoolean(true))
                .map(server -> {
                    String path = server + "." + server + "Spec";
                    String name = server + "-" + release.fullName(NAME);
                    var pod = new ChartPod(
                            "StatefulSet",
                            release.namespace(),
                            name,
                            path,
                            Map.of(
                                    Labels.APP,
                                    server,
                                    server,
                                    release.fullName(NAME),
                                    "operator.prometheus.io/name",
                                    release.fullName(NAME)),
                            obj("replicas", 1, "image", Pins.MONITORING_IMAGES.get(path)));
                    JsonNode settings = pod.settings(release);
                    JsonNode claim = settings.path(server.equals("prometheus") ? "storageSpec" : "storage")
                            .at("/volumeClaimTemplate/spec");
                    KubeObject made = pod.render(release);
                    made.json()
                            .withObject("/spec/template/spec/containers/0")
                            .set(
                                    "ports",
                                    arr(
                                            obj(
                                                    "name",
                                                    "http-web",
                                                    "containerPort",
                                                    server.equals("prometheus") ? 9090 : 9093),
                                            obj("name", "reloader-web", "containerPort", 8080)));
                    return made.with(obj(
                            "spec",
                            obj(
                                    "replicas",
                                    settings.path("replicas"),
                                    "volumeClaimTemplates",
                                    Json.when(
                                            claim.isObject(),
                                            arr(obj("metadata", obj("name", "db"), "spec", claim))))));
                })
                .toList();
    }

    @Override
    public Map<String, String> placementPaths(Release release) {
        return pods(release).collect(toMap(pod -> pod.kind() + "/" + pod.name(), ChartPod::path));
    }

    @Override
    public List<String> beyondProfile() {
        return List.of(
                "extraManifests",
                "prometheusOperator.admissionWebhooks.enabled",
                "thanosRuler.enabled",
                "windowsMonitoring.enabled",
                "crds.upgradeJob.enabled",
                "grafana.persistence",
                "grafana.imageRenderer",
                "grafana.useStatefulSet");
    }
}
