package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.AgentRow;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The one pod that annotates Nodes, with topology and with drain state. It is a script in a stock image. */
final class AgentPlan {
    private AgentPlan() {}

    static boolean isNeeded(Site site) {
        return (site.spec().topology().isPresent() || site.spec().drainMirror())
                && !site.workers().isEmpty();
    }

    static Bundle of(Site site) {
        if (!isNeeded(site)) {
            return Bundle.EMPTY;
        }
        var access = new Access(site.namespace(), Names.AGENT);
        List<Part> first = new ArrayList<>(List.of(access.serviceAccount("account")));
        first.addAll(access.inCluster("nodes", Access.rule("", "nodes", "list", "patch")));
        if (site.spec().drainMirror()) {
            first.addAll(access.inNamespace("pods", Access.rule("", "pods", "list")));
        }
        // Two at once could hand out one block twice.
        ObjectNode single = obj("replicas", 1, "strategy", obj("type", "Recreate"));
        return Bundle.EMPTY
                .then(first)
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

    private static ObjectNode pod(Site site) {
        Map<String, String> environment = new HashMap<>();
        TopologyPlan.of(site)
                .filter(topology -> !topology.rows().isEmpty())
                .ifPresent(topology -> environment.put(AgentRow.VARIABLE, AgentRow.table(topology.rows())));
        if (site.spec().drainMirror()) {
            environment.put("DRAIN_NAMESPACE", site.namespace());
        }
        return new ToolPod(
                        Names.AGENT,
                        ToolPod.NOBODY,
                        Scripts.command("node-agent.sh"),
                        environment,
                        Requests.AGENT,
                        Extras.NONE)
                .spec(site, obj("name", "agent"));
    }
}
