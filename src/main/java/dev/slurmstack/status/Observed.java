package dev.slurmstack.status;

import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Pool;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.ToolFailure;
import dev.slurmstack.verify.Kubectl;
import dev.slurmstack.verify.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * All that could be read from a cluster.
 *
 * @param pods those of Slurm's namespace and of ours
 * @param gaps why a part is missing
 */
record Observed(
        List<KubeObject> pods,
        Optional<List<KubeObject>> nodeSets,
        Optional<List<KubeObject>> nodes,
        Optional<SlurmView> slurm,
        List<String> gaps) {
    /** @throws ToolFailure if not even Slurm's pods can be listed */
    static Observed from(Kubectl kubectl) {
        List<String> gaps = new ArrayList<>();
        List<KubeObject> pods = new ArrayList<>(kubectl.list("pods", kubectl.namespace()));
        tried("The operator's pods", gaps, () -> kubectl.list("pods", Names.SYSTEM_NAMESPACE))
                .ifPresent(pods::addAll);
        // The namespace may be the user's, and hold pods of others.
        pods.removeIf(pod ->
                !pod.namespace().equals(Names.SYSTEM_NAMESPACE) && !pod.name().startsWith("slurm-"));
        return new Observed(
                pods,
                tried("The NodeSets", gaps, () -> kubectl.list("nodesets." + Slinky.GROUP, kubectl.namespace())),
                tried("The Nodes", gaps, () -> kubectl.list("nodes", kubectl.namespace())),
                tried("Slurm's nodes and queue", gaps, () -> askSlurm(kubectl, pods)),
                gaps);
    }

    private static SlurmView askSlurm(Kubectl kubectl, List<KubeObject> pods) {
        KubeObject shell = Stream.of("login", "slurmd")
                .flatMap(app ->
                        pods.stream().filter(pod -> app.equals(pod.labels().get(Labels.APP)) && pod.isReady()))
                .findFirst()
                .orElseThrow(() -> new ToolFailure("no login pod and no worker is ready to ask from."));
        Exec.Result said = kubectl.run(shell.name(), "root", TextFiles.resource(Observed.class, "ask-slurm.sh"));
        if (!said.succeeded()) {
            throw new ToolFailure("the controller does not answer (" + Session.said(said) + ").");
        }
        return SlurmView.read(said.out());
    }

    private static <T> Optional<T> tried(String what, List<String> gaps, Supplier<T> read) {
        try {
            return Optional.of(read.get());
        } catch (ToolFailure e) {
            gaps.add(what + ": " + e.getMessage());
            return Optional.empty();
        }
    }

    Stream<KubeObject> workersOf(String pool) {
        return pods.stream()
                .filter(pod -> "slurmd".equals(pod.labels().get(Labels.APP))
                        && Names.nodeSet(pool).equals(pod.labels().get(Labels.INSTANCE)));
    }

    /** Empty if Nodes cannot be read. */
    Optional<List<KubeObject>> nodesOf(Pool pool) {
        return nodes.map(all -> all.stream()
                .filter(node -> Labels.contain(node.labels(), pool.selector()))
                .toList());
    }
}
