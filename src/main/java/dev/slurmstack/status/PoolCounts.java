package dev.slurmstack.status;

import static java.util.stream.Collectors.toSet;

import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.plan.Pool;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The workers of one pool, or one set of bare-metal hosts. What only Slurm knows is empty while it does not answer.
 *
 * @param drained also those that still have jobs
 */
record PoolCounts(
        String name,
        long wanted,
        Optional<Long> ready,
        Optional<Long> busy,
        Optional<Long> idle,
        Optional<Long> drained) {
    static List<PoolCounts> of(Plan plan, Observed seen) {
        return Stream.concat(
                        plan.pools().stream().filter(Pool::isWorker).map(pool -> of(pool, seen)),
                        plan.spec().externalNodes().entrySet().stream()
                                .map(hosts -> of(
                                        hosts.getKey(),
                                        Set.copyOf(hosts.getValue().names().names()),
                                        seen)))
                .toList();
    }

    /** The cluster's own number counts, since the file may be ahead of it. */
    private static PoolCounts of(Pool pool, Observed seen) {
        long wanted = seen.nodeSets().stream()
                .flatMap(List::stream)
                .filter(set -> set.name().equals(Names.nodeSet(pool.name())))
                .map(set -> set.spec().path("replicas").asLong(pool.nodes().size()))
                .findFirst()
                .orElse((long) pool.nodes().least());
        Set<String> names =
                seen.workersOf(pool.name()).map(PoolCounts::nameInSlurm).collect(toSet());
        return counted(
                pool.name(),
                wanted,
                Optional.of(
                        seen.workersOf(pool.name()).filter(KubeObject::isReady).count()),
                names,
                seen);
    }

    private static PoolCounts of(String name, Set<String> hosts, Observed seen) {
        return counted(name, hosts.size(), count(hosts, SlurmView.Node::answers, seen), hosts, seen);
    }

    private static PoolCounts counted(
            String name, long wanted, Optional<Long> ready, Set<String> nodes, Observed seen) {
        return new PoolCounts(
                name,
                wanted,
                ready,
                count(nodes, SlurmView.Node::isBusy, seen),
                count(nodes, SlurmView.Node::isIdle, seen),
                count(nodes, SlurmView.Node::isDrained, seen));
    }

    private static Optional<Long> count(Set<String> nodes, Predicate<SlurmView.Node> state, Observed seen) {
        return seen.slurm()
                .map(slurm -> slurm.nodes().stream()
                        .filter(node -> nodes.contains(node.name()))
                        .filter(state)
                        .count());
    }

    static String nameInSlurm(KubeObject worker) {
        return worker.spec()
                .path(worker.spec().path("hostNetwork").asBoolean() ? "nodeName" : "hostname")
                .asText();
    }
}
