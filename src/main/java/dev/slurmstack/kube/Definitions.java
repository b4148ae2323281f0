package dev.slurmstack.kube;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Custom resource definitions with no schema: enough for a rehearsal's API server to hold objects of the kind. */
public final class Definitions {
    private Definitions() {}

    public static KubeObject schemaless(String group, String version, String kind) {
        String plural = kind.toLowerCase(Locale.ROOT) + "s";
        ObjectNode schema = obj("openAPIV3Schema", obj("type", "object", "x-kubernetes-preserve-unknown-fields", true));
        return KubeObject.of(
                "apiextensions.k8s.io/v1",
                "CustomResourceDefinition",
                "",
                plural + "." + group,
                obj(
                        "spec",
                        obj(
                                "group",
                                group,
                                "scope",
                                "Namespaced",
                                "names",
                                obj("kind", kind, "plural", plural),
                                "versions",
                                arr(obj("name", version, "served", true, "storage", true, "schema", schema)))));
    }

    /** The kinds of cert-manager that Slinky's operator chart uses. */
    public static List<KubeObject> ofCertManager() {
        return Stream.of("Issuer", "Certificate")
                .map(kind -> schemaless("cert-manager.io", "v1", kind))
                .toList();
    }

    /** The kinds of Prometheus' operator that we use. */
    public static List<KubeObject> ofPrometheus() {
        return Stream.of("PodMonitor", "PrometheusRule")
                .map(kind -> schemaless("monitoring.coreos.com", "v1", kind))
                .toList();
    }

    public static KubeObject ofKeda() {
        return schemaless("keda.sh", "v1alpha1", "ScaledObject");
    }
}
