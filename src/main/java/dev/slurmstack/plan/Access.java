package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import java.util.List;

/** A service account of ours, and what it may do. */
record Access(String namespace, String account) {
    private static final String RBAC = "rbac.authorization.k8s.io";

    static ObjectNode rule(String group, String resource, String... verbs) {
        return obj("apiGroups", arr(group), "resources", arr(resource), "verbs", List.of(verbs));
    }

    /** A rule for the named objects alone. */
    static ObjectNode only(ObjectNode rule, String... names) {
        return Json.merge(rule, obj("resourceNames", List.of(names)));
    }

    Part serviceAccount(String part) {
        return new Part.Manifest(part, KubeObject.of("v1", "ServiceAccount", namespace, account, obj()));
    }

    List<Part> inNamespace(String part, ObjectNode... rules) {
        return grant(part, "Role", namespace, account, List.of(rules));
    }

    List<Part> inCluster(String part, ObjectNode... rules) {
        return grant(part, "ClusterRole", "", account + "-" + namespace, List.of(rules));
    }

    private List<Part> grant(String part, String kind, String scope, String name, List<ObjectNode> rules) {
        ObjectNode binding = obj(
                "roleRef", obj("apiGroup", RBAC, "kind", kind, "name", name),
                "subjects", arr(obj("kind", "ServiceAccount", "name", account, "namespace", namespace)));
        return List.of(
                new Part.Manifest(part + "-role", KubeObject.of(RBAC + "/v1", kind, scope, name, obj("rules", rules))),
                new Part.Manifest(
                        part + "-binding", KubeObject.of(RBAC + "/v1", kind + "Binding", scope, name, binding)));
    }
}
