package dev.slurmstack.feature.topology;

import dev.slurmstack.charts.AgentRow;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.diff.Explains;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.plan.Bundle;
import dev.slurmstack.plan.Extras;
import dev.slurmstack.plan.Feature;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Needs;
import dev.slurmstack.plan.Rbac;
import dev.slurmstack.plan.Requests;
import dev.slurmstack.plan.Scripts;
import dev.slurmstack.plan.Site;
import dev.slurmstack.plan.SlurmPod;
import dev.slurmstack.plan.SlurmShare;
import dev.slurmstack.plan.ToolPod;
import dev.slurmstack.slurm.TopologyFiles;
import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.Mistakes;
import dev.slurmstack.spec.StackSpec;
import dev.slurmstack.verify.Session;
import dev.slurmstack.verify.Sight;
import dev.slurmstack.verify.Verdict;
import dev.slurmstack.verify.Verifies;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Topology and the drain mirror. One pod annotates Nodes for both; it is a script in a stock image. */
public record TopologyFeature() implements Feature, Explains, Verifies {
    private static final Resources AGENT = Resources.of(50, 256);

    public record Keys(
            @Key("Tells Slurm how the workers are connected, so that it keeps a job's nodes near each other.")
            Optional<TopologySpec> topology,

            @Key(
                    "Shows drains to your Kubernetes tools. While a Slurm node is drained, its Kubernetes Node has the annotation `slinky.slurm.net/node-cordon: \"true\"`.")
            boolean drainMirror) {}

    @Override
    public Class<Keys> keys() {
        return Keys.class;
    }

    static Keys of(StackSpec spec) {
        return spec.keys(Keys.class);
    }

    private static boolean needsAgent(Site site) {
        return (of(site.spec()).topology().isPresent() || of(site.spec()).drainMirror())
                && !site.workers().isEmpty();
    }

    @Override
    public void check(StackSpec spec, Mistakes mistakes) {
        of(spec).topology().ifPresent(topology -> new TopologyChecks(spec, topology, mistakes).run());
    }

    @Override
    public void addNeeds(Site site, Needs needs) {
        if (needsAgent(site)) {
            needs.services().add(new Requests.Service(site.placement(), AGENT));
        }
    }

    @Override
    public Stream<Bundle> bundles(Site site) {
        return Stream.of(new Bundle(
                        "NodeAgent", "agent", "topology", Bundle.Phase.SERVICES, scope -> declareAgent(site, scope)))
                .filter(agent -> needsAgent(site));
    }

    private void declareAgent(Site site, Scope scope) {
        Rbac access = new Rbac(scope, site.namespace(), Names.AGENT).declared("account");
        access.mayInCluster("nodes", Rbac.rule("", "nodes", "list patch"));
        Map<String, String> environment = new HashMap<>();
        TopologyPlan.of(site)
                .map(TopologyPlan::rows)
                .filter(rows -> !rows.isEmpty())
                .ifPresent(rows -> environment.put(AgentRow.VARIABLE, AgentRow.table(rows)));
        if (of(site.spec()).drainMirror()) {
            access.mayInNamespace("pods", Rbac.rule("", "pods", "list"));
            environment.put("DRAIN_NAMESPACE", site.namespace());
        }
        var pod = new ToolPod(Names.AGENT, ToolPod.NOBODY, environment, AGENT);
        var container =
                new ContainerBuilder().withName("agent").withCommand(Scripts.command(getClass(), "node-agent.sh"));
        // Two at once could hand out one block twice.
        scope.then().object("deployment", pod.alone(site, pod.template(container)));
    }

    @Override
    public void addToSlurm(Site site, SlurmShare slurm) {
        TopologyPlan.of(site).ifPresent(topology -> {
            slurm.settings().put("TopologyPlugin", topology.plugin());
            slurm.files().put(TopologyFiles.CONF, topology.file());
            site.workers()
                    .forEach(pool -> topology.rows().stream()
                            .filter(row -> row.selector().equals(pool.selector()))
                            .forEach(row -> slurm.wantedOf(pool).put("topology", row.annotation())));
        });
    }

    @Override
    public Extras addToPod(Site site, SlurmPod pod) {
        return of(site.spec())
                .topology()
                .filter(on -> pod.kind() == SlurmPod.Kind.WORKER)
                .map(spec -> TopologyPlan.onWorkers(spec, pod.image()))
                .orElse(Extras.NONE);
    }

    @Override
    public boolean placesNodesAtLaunch(StackSpec spec) {
        return of(spec).topology().flatMap(TopologySpec::source).equals(Optional.of(TopologySpec.Source.NODE_LABELS));
    }

    @Override
    public String probe(StackSpec spec) {
        return "echo \"topology=${SLURM_TOPOLOGY_ADDR:-}\"";
    }

    @Override
    public Stream<Verdict> verify(Session session, List<Sight> seen) {
        return of(session.spec()).topology().stream()
                .flatMap(on -> session.kubectl().pods("slurmd").stream())
                .flatMap(pod -> seen.stream()
                        .filter(sight -> session.ranOnPool(sight)
                                && pod.spec().path("hostname").asText().equals(sight.fact("node")))
                        .map(sight -> judge(sight, pod.annotation(Slinky.TOPOLOGY_ANNOTATION))));
    }

    /** @param annotation the worker's path, such as default:spine:leaf */
    static Verdict judge(Sight sight, String annotation) {
        var check = new Verdict.Of("topology", sight.place());
        String wanted = annotation.substring(annotation.indexOf(':') + 1).replace(':', '.') + "." + sight.fact("node");
        return sight.fact("topology").equals(wanted)
                ? check.passed("SLURM_TOPOLOGY_ADDR is " + wanted + ".")
                : check.failed(
                        "SLURM_TOPOLOGY_ADDR is \"" + sight.fact("topology") + "\", and its Node's place is " + wanted
                                + ".",
                        "Delete the worker's pod when it is idle, so that it reads its place again. Look at the logs of deployment/slurm-node-agent.");
    }
}
