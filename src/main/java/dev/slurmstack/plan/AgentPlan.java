package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.AgentRow;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The one pod that annotates Nodes, with topology and with drain state. It is a script in a stock image. */
final class AgentPlan {
    private static final String RBAC = "rbac.authorization.k8s.io";
    private static final int NOBODY = 65534;

    private AgentPlan() {}

    static boolean isNeeded(Site site) {
        return (site.spec().topology().isPresent() || site.spec().drainMirror())
                && !site.workers().isEmpty();
    }

    static Bundle of(Site site) {
        if (!isNeeded(site)) {
            return Bundle.EMPTY;
        }
        List<Part> access = new ArrayList<>(List.of(new Part.Manifest(
                "account", KubeObject.of("v1", "ServiceAccount", site.namespace(), Names.AGENT, obj()))));
        access.addAll(grant(site, "nodes", "ClusterRole", "", Names.AGENT + "-" + site.namespace(), "list", "patch"));
        if (site.spec().drainMirror()) {
            access.addAll(grant(site, "pods", "Role", site.namespace(), Names.AGENT, "list"));
        }
        // Two at once could hand out one block twice.
        ObjectNode single = obj("replicas", 1, "strategy", obj("type", "Recreate"));
        return Bundle.EMPTY
                .then(access)
                .then(new Part.Manifest(
                        "deployment",
                        KubeObject.workload(
                                "Deployment",
                                site.namespace(),
                                Names.AGENT,
                                Map.of(Labels.APP, Names.AGENT),
                                single,
                                pod(site))));
    }

    private static List<Part> grant(
            Site site, String resource, String kind, String namespace, String name, String... verbs) {
        return List.of(
                new Part.Manifest(
                        resource + "-role",
                        KubeObject.of(
                                RBAC + "/v1",
                                kind,
                                namespace,
                                name,
                                obj(
                                        "rules",
                                        arr(obj(
                                                "apiGroups",
                                                arr(""),
                                                "resources",
                                                arr(resource),
                                                "verbs",
                                                List.of(verbs)))))),
                new Part.Manifest(
                        resource + "-binding",
                        KubeObject.of(
                                RBAC + "/v1",
                                kind + "Binding",
                                namespace,
                                name,
                                obj(
                                        "roleRef", obj("apiGroup", RBAC, "kind", kind, "name", name),
                                        "subjects",
                                                arr(obj(
                                                        "kind",
                                                        "ServiceAccount",
                                                        "name",
                                                        Names.AGENT,
                                                        "namespace",
                                                        site.namespace()))))));
    }

    private static ObjectNode pod(Site site) {
        Map<String, String> environment = new HashMap<>(Map.of("HOME", "/tmp"));
        TopologyPlan.of(site)
                .filter(topology -> !topology.rows().isEmpty())
                .ifPresent(topology -> environment.put(AgentRow.VARIABLE, AgentRow.table(topology.rows())));
        if (site.spec().drainMirror()) {
            environment.put("DRAIN_NAMESPACE", site.namespace());
        }
        ObjectNode container = obj(
                "name", "agent",
                // It has bash and kubectl, and the service nodes pull it anyway.
                "image", Pins.slurmImage("login"),
                "command", Scripts.command("node-agent.sh"),
                "env", Scripts.environment(environment),
                "resources", Requests.AGENT.asRequests(),
                "securityContext",
                        obj(
                                "allowPrivilegeEscalation",
                                false,
                                "readOnlyRootFilesystem",
                                true,
                                "capabilities",
                                obj("drop", arr("ALL"))),
                "volumeMounts", arr(obj("name", "tmp", "mountPath", "/tmp")));
        return Json.merge(
                site.placement().toJson(),
                obj(
                        "serviceAccountName", Names.AGENT,
                        "securityContext",
                                obj(
                                        "runAsNonRoot",
                                        true,
                                        "runAsUser",
                                        NOBODY,
                                        "runAsGroup",
                                        NOBODY,
                                        "seccompProfile",
                                        obj("type", "RuntimeDefault")),
                        "containers", arr(container),
                        "volumes", arr(obj("name", "tmp", "emptyDir", obj()))));
    }
}
