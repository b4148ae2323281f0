package dev.slurmstack.status;

import dev.slurmstack.data.Words;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.verify.Kubectl;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds all that is unhealthy. A fault is named once, nearest to its cause. */
record Ailments(Plan plan, Kubectl kubectl, Observed seen) {
    /** How the reason starts when Slinky's operator has drained a worker, which it undoes itself. */
    private static final String OF_THE_OPERATOR = "slurm-operator: ";

    private static final String BEING_CHECKED = "Active checks are running";

    List<Ailment> all(List<PoolCounts> pools) {
        var ofPods = new PodAilments(kubectl);
        List<Ailment> found = new ArrayList<>(ofNodes().toList());
        Set<String> explained = new HashSet<>();
        // Services first: their faults are the cause of the workers', and only the first few logs are read.
        seen.pods().stream()
                .sorted(Comparator.comparing(Ailments::isWorker).thenComparing(KubeObject::name))
                .forEach(pod -> ofPods.of(pod).ifPresent(ailment -> {
                    found.add(ailment);
                    if (isWorker(pod)) {
                        explained.add(PoolCounts.nameInSlurm(pod));
                    }
                }));
        pools.stream()
                .filter(pool -> plan.spec().pools().containsKey(pool.name()))
                .flatMap(pool -> unmade(pool).stream())
                .forEach(found::add);
        seen.slurm().stream()
                .flatMap(slurm -> slurm.nodes().stream())
                .filter(node -> node.isDrained() || !node.answers() && !explained.contains(node.name()))
                .filter(node -> !node.reason().equals(BEING_CHECKED))
                .map(this::ofSlurm)
                .forEach(found::add);
        return found;
    }

    private static boolean isWorker(KubeObject pod) {
        return "slurmd".equals(pod.labels().get(Labels.APP));
    }

    private Stream<Ailment> ofNodes() {
        return plan.pools().stream()
                .flatMap(pool -> seen.nodesOf(pool).orElse(List.of()).stream())
                .distinct()
                .filter(node ->
                        !node.isReady() || node.spec().path("unschedulable").asBoolean())
                .map(node -> node.isReady()
                        ? cordoned(node)
                        : new Ailment(
                                node.ref(),
                                "It is not ready: "
                                        + node.condition("Ready")
                                                .path("message")
                                                .asText(),
                                kubectl.shown("", "describe", "node", node.name())));
    }

    /** To uncordon one that the keeper is emptying would put a worker on a machine that is about to go. */
    private Ailment cordoned(KubeObject node) {
        String broken = node.annotation("slurmstack.dev/replace");
        String why = broken.isEmpty() ? node.annotation("slurmstack.dev/leaving") : "It is to be replaced. " + broken;
        return why.isEmpty()
                ? new Ailment(
                        node.ref(),
                        "It is cordoned, so it takes no pod and no new job.",
                        kubectl.shown("", "uncordon", node.name()))
                : new Ailment(node.ref(), why, kubectl.shown("", "describe", "node", node.name()));
    }

    private Optional<Ailment> unmade(PoolCounts pool) {
        long made = seen.workersOf(pool.name()).count();
        String set = Names.nodeSet(pool.name());
        boolean absent = seen.nodeSets()
                .filter(all -> all.stream().map(KubeObject::name).noneMatch(set::equals))
                .isPresent();
        return Optional.of(
                        absent
                                ? new Ailment(
                                        "NodeSet/" + set,
                                        "The stack file has this pool, and the cluster does not.",
                                        "pulumi up")
                                : new Ailment(
                                        "NodeSet/" + set,
                                        "The operator has made " + made + " of its " + Words.count(pool.wanted(), "pod")
                                                + ".",
                                        kubectl.shown(Names.SYSTEM_NAMESPACE, "logs", "deployment/slurm-operator")))
                .filter(ailment -> absent || made < pool.wanted());
    }

    private Ailment ofSlurm(SlurmView.Node node) {
        String name = Words.shellWord(node.name());
        String cause = "It is " + node.state() + ": " + node.reason();
        if (node.reason().startsWith(OF_THE_OPERATOR)) {
            return new Ailment(
                    "SlurmNode/" + node.name(),
                    cause + (node.isBusy() ? " It waits for its jobs to end." : ""),
                    "squeue --nodelist=" + name);
        }
        return new Ailment(
                "SlurmNode/" + node.name(),
                cause,
                node.answers() ? "scontrol update NodeName=" + name + " State=RESUME" : "scontrol show node " + name);
    }
}
