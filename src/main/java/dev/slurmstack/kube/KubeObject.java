package dev.slurmstack.kube;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A Kubernetes object as it would be sent. Nothing changes the tree once it is wrapped. */
public record KubeObject(ObjectNode json) {
    private static final Set<String> CLUSTER_WIDE = Set.of(
            "Namespace",
            "Node",
            "PersistentVolume",
            "StorageClass",
            "CSIDriver",
            "ClusterRole",
            "ClusterRoleBinding",
            "CustomResourceDefinition",
            "PriorityClass",
            "RuntimeClass",
            "IngressClass",
            "DeviceClass",
            "ResourceSlice",
            "APIService",
            "ClusterIssuer",
            "MutatingWebhookConfiguration",
            "ValidatingWebhookConfiguration",
            "ValidatingAdmissionPolicy",
            "ValidatingAdmissionPolicyBinding");

    /**
     * @param namespace empty for an object that is cluster-wide
     * @param body the fields beside the metadata, and any more of the metadata
     */
    public static KubeObject of(String apiVersion, String kind, String namespace, String name, ObjectNode body) {
        ObjectNode metadata = obj("name", name, "namespace", Json.when(!namespace.isEmpty(), namespace));
        return new KubeObject(Json.merge(obj("apiVersion", apiVersion, "kind", kind, "metadata", metadata), body));
    }

    /** An object of the typed model, under a name. */
    public static KubeObject of(String namespace, String name, HasMetadata object) {
        return of(object.getApiVersion(), object.getKind(), namespace, name, (ObjectNode)
                Json.arr(object).get(0));
    }

    /** A Deployment, StatefulSet or DaemonSet whose selector is its pods' labels. */
    public static KubeObject workload(
            String kind, String namespace, String name, Map<String, String> labels, ObjectNode spec, ObjectNode pod) {
        ObjectNode template = obj("metadata", obj("labels", labels), "spec", pod);
        return of(
                "apps/v1",
                kind,
                namespace,
                name,
                obj("spec", Json.merge(obj("selector", obj("matchLabels", labels), "template", template), spec)));
    }

    public static KubeObject namespace(String name) {
        return of("", name, new io.fabric8.kubernetes.api.model.Namespace());
    }

    public static KubeObject configMap(String namespace, String name, Map<String, String> data) {
        return of(
                namespace,
                name,
                new ConfigMapBuilder().withData(new TreeMap<>(data)).build());
    }

    public String apiVersion() {
        return Json.text(json.path("apiVersion"));
    }

    /** Empty for the core group. */
    public String group() {
        return apiVersion().substring(0, Math.max(0, apiVersion().indexOf('/')));
    }

    public String kind() {
        return Json.text(json.path("kind"));
    }

    public String name() {
        return Json.text(metadata().path("name"), Json.text(metadata().path("generateName")));
    }

    public String namespace() {
        return CLUSTER_WIDE.contains(kind()) ? "" : Json.text(metadata().path("namespace"), "default");
    }

    public JsonNode metadata() {
        return json.path("metadata");
    }

    public JsonNode spec() {
        return json.path("spec");
    }

    public Map<String, String> labels() {
        return Json.textMap(metadata().path("labels"));
    }

    public String annotation(String key) {
        return Json.text(metadata().path("annotations").path(key));
    }

    /** One of its status's conditions; a missing node if it has no such. */
    public JsonNode condition(String type) {
        return json.at("/status/conditions")
                .valueStream()
                .filter(found -> found.path("type").asText().equals(type))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    /** For a Pod or a Node. */
    public boolean isReady() {
        return condition("Ready").path("status").asText().equals("True");
    }

    /** {@code Kind/name}, as findings and waivers name it. */
    public String ref() {
        return kind() + "/" + name();
    }

    /** The type of its resource in Pulumi's Kubernetes provider. */
    public String pulumiType() {
        return "kubernetes:" + (group().isEmpty() ? "core/" : "") + apiVersion() + ":" + kind();
    }

    /** Tells it from every other object in a cluster. */
    public String id() {
        return namespace() + "/" + ref();
    }

    public KubeObject with(ObjectNode fields) {
        return new KubeObject(Json.merge(json, fields));
    }

    /** A workload whose pods have the placement. An affinity is the user's own text, and is not read into a model. */
    public KubeObject placed(Placement placement) {
        return with(Json.nest("spec.template.spec", placement.toJson()));
    }

    /** The object in the namespace, unless it names its own or is cluster-wide. */
    public KubeObject inNamespace(String namespace) {
        return CLUSTER_WIDE.contains(kind())
                        || !Json.text(metadata().path("namespace")).isEmpty()
                ? this
                : with(obj("metadata", obj("namespace", namespace)));
    }
}
