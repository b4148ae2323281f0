package dev.slurmstack.conformance;

import static dev.slurmstack.data.Json.arr;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.rehearsal.cluster.Api;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The objects of a cluster that people or charts make, without what the API server and the controllers add. */
final class Inventory {
    private static final String GATE_INPUTS = "slurmstack.dev/values";
    private static final Map<String, String> KINDS = Map.of(
            "v1",
            "Namespace Node Service ConfigMap Secret ServiceAccount PersistentVolume PersistentVolumeClaim",
            "apps/v1",
            "Deployment StatefulSet DaemonSet",
            "batch/v1",
            "Job",
            "policy/v1",
            "PodDisruptionBudget",
            "storage.k8s.io/v1",
            "StorageClass",
            "rbac.authorization.k8s.io/v1",
            "Role RoleBinding ClusterRole ClusterRoleBinding",
            "admissionregistration.k8s.io/v1",
            "MutatingWebhookConfiguration ValidatingWebhookConfiguration",
            "apiextensions.k8s.io/v1",
            "CustomResourceDefinition",
            "cert-manager.io/v1",
            "Issuer Certificate",
            Slinky.API_VERSION,
            String.join(" ", Slinky.KINDS));

    private Inventory() {}

    static SortedMap<String, JsonNode> of(Api api) {
        SortedMap<String, JsonNode> objects = new TreeMap<>();
        KINDS.forEach((version, kinds) -> Arrays.stream(kinds.split(" "))
                .flatMap(kind -> api.list(version, kind).stream())
                .filter(
                        object -> !object.ref()
                                .matches(
                                        "ServiceAccount/default|PersistentVolume/pvc-.*|Service/kubernetes|.*/system:.*|ConfigMap/(kube-apiserver|extension-apiserver).*"))
                .forEach(object -> objects.put(object.id(), content(object))));
        return objects;
    }

    /** Less what differs between any two clusters: addresses, the names of volumes, and random keys. */
    private static JsonNode content(KubeObject object) {
        ObjectNode content = object.json().deepCopy().without(List.of("metadata", "status"));
        if (object.kind().equals("Secret")) {
            content.set("data", arr(Json.sorted(content.path("data")).keySet().toArray()));
        }
        if (content.path("spec") instanceof ObjectNode spec) {
            spec.remove(List.of("clusterIP", "clusterIPs", "volumeName", "claimRef"));
            spec.findParents("nodePort").forEach(port -> ((ObjectNode) port).remove("nodePort"));
        }
        // After its digest come the ids and revisions that this cluster gave.
        content.findParents(GATE_INPUTS)
                .forEach(annotations -> ((ObjectNode) annotations)
                        .put(GATE_INPUTS, annotations.path(GATE_INPUTS).asText().split(" ")[0]));
        return Json.mapTexts(
                content, text -> text.replaceAll("stand-in-[0-9]+|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", "ID"));
    }
}
