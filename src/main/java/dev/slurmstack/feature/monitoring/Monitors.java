package dev.slurmstack.feature.monitoring;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.eks.Prices;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Pool;
import dev.slurmstack.plan.Site;
import dev.slurmstack.plan.SlurmPod;
import dev.slurmstack.spec.ExternalNodesSpec;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What any Prometheus and Grafana need to show this stack: the controller's monitor, the rules and the dashboard. */
record Monitors(Site site, Map<String, String> labels) {
    private static final String API = "monitoring.coreos.com/v1";

    /** The label that Prometheus gives the controller's metrics. */
    static String job(String namespace) {
        return namespace + "/" + Names.CONTROLLER;
    }

    void declare(Scope scope) {
        String port = SlurmPod.Kind.CONTROLLER.daemon;
        // That page also has some thirty series for each user.
        ObjectNode accounts = obj("sourceLabels", arr("__name__"), "regex", "slurm_account_.*", "action", "keep");
        scope.object(
                "controller",
                monitor(
                        site.namespace(),
                        Names.CONTROLLER,
                        port,
                        List.of(
                                endpoint(port, "partitions"),
                                endpoint(port, "nodes"),
                                endpoint(port, "jobs-users-accts").set("metricRelabelings", arr(accounts)))));
        scope.object(
                "rules",
                labelled(KubeObject.of(API, "PrometheusRule", site.namespace(), "slurm", obj("spec", rules()))));
        String dashboard = new Dashboard(site.spec().name(), site.namespace(), vendors())
                .toJson(filled("dashboard.yaml"))
                .toPrettyString();
        scope.object(
                "dashboard",
                labelled(KubeObject.configMap(
                                site.namespace(),
                                "slurm-dashboard",
                                Map.of(site.namespace() + "-slurm.json", dashboard)))
                        .with(obj("metadata", obj("labels", obj("grafana_dashboard", "1")))));
    }

    /** Each page needs a label of its own, or all would write one series {@code up}. */
    private static ObjectNode endpoint(String port, String page) {
        return obj(
                "port",
                port,
                "path",
                "/metrics/" + page,
                "relabelings",
                arr(obj("targetLabel", "page", "replacement", page)));
    }

    KubeObject monitor(String namespace, String name, String app, List<ObjectNode> endpoints) {
        return labelled(KubeObject.of(
                API,
                "PodMonitor",
                namespace,
                name,
                obj(
                        "spec",
                        obj("selector", obj("matchLabels", obj(Labels.APP, app)), "podMetricsEndpoints", endpoints))));
    }

    private KubeObject labelled(KubeObject object) {
        return labels.isEmpty() ? object : object.with(obj("metadata", obj("labels", labels)));
    }

    private List<Vendor> vendors() {
        return site.workers().stream()
                .flatMap(pool -> pool.accelerator().stream())
                .map(Pool.Accelerator::vendor)
                .distinct()
                .toList();
    }

    private JsonNode rules() {
        List<ObjectNode> prices = site.workers().stream()
                .flatMap(pool -> pool.spec().instanceType().flatMap(Prices::perHour).stream()
                        .map(price -> obj(
                                "record",
                                "slurmstack:node_price:dollars_per_hour",
                                "expr",
                                "vector(" + price.toPlainString() + ")",
                                "labels",
                                obj("namespace", site.namespace(), "partition", pool.name()))))
                .toList();
        return Json.join(
                filled("alerts.yaml"),
                obj("groups", Json.when(!prices.isEmpty(), arr(obj("name", "slurm-prices", "rules", prices)))));
    }

    /** Names of pools and namespaces have only letters, digits and hyphens, so they need no escaping. */
    private JsonNode filled(String file) {
        return Json.parse(
                file,
                TextFiles.resource(getClass(), file)
                        .replace("@JOB@", job(site.namespace()))
                        .replace("@NAMESPACE@", site.namespace())
                        .replace("@POOLS@", names(pool -> true, nodes -> true))
                        .replace(
                                "@ACCELERATED@",
                                names(
                                        pool -> pool.accelerator().isPresent(),
                                        nodes -> nodes.accelerator().isPresent())));
    }

    /** The partitions in which each node is counted once. */
    private String names(Predicate<Pool> pools, Predicate<ExternalNodesSpec> hosts) {
        return Stream.concat(
                        site.workers().stream().filter(pools).map(Pool::name),
                        site.spec().externalNodes().entrySet().stream()
                                .filter(nodes -> hosts.test(nodes.getValue()))
                                .map(Map.Entry::getKey))
                .collect(joining("|"));
    }
}
