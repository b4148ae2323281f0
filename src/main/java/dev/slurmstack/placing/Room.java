package dev.slurmstack.placing;

import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.NodeAffinity;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.kube.PoolNodes;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.kube.RoleRights;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * What a release's pods ask of the nodes.
 *
 * @param labelsNodes whether a controller of the release may add labels to nodes
 */
public record Room(List<Need> daemons, List<Need> services, boolean labelsNodes) {
    static final Room NONE = new Room(List.of(), List.of(), false);

    /**
     * @param pools the names of those where the pod may run
     * @param onceLabelled those where it may run if their nodes get more labels
     */
    public record Need(List<String> pools, List<String> onceLabelled, Resources requests, int replicas) {}

    static Room of(List<KubeObject> objects, List<PoolNodes> pools) {
        List<Seat> seats = Seat.of(objects);
        Set<String> labels = new HashSet<>();
        pools.forEach(pool -> labels.addAll(pool.node(0).labels().keySet()));
        return new Room(
                needs(seats, Seat.Role.DAEMON, pools, labels),
                needs(seats, Seat.Role.SERVICE, pools, labels),
                objects.stream().map(RoleRights::new).anyMatch(RoleRights::labelsNodes));
    }

    private static List<Need> needs(List<Seat> seats, Seat.Role role, List<PoolNodes> pools, Set<String> labels) {
        return seats.stream()
                .filter(seat -> seat.isPod() && seat.role() == role)
                .map(seat -> new Need(
                        pools.stream()
                                .filter(seat.placement()::admits)
                                .map(PoolNodes::name)
                                .toList(),
                        pools.stream()
                                .filter(pool -> mayReach(seat.placement(), pool, labels::contains))
                                .map(PoolNodes::name)
                                .toList(),
                        Ground.requestsOf(seat).only(Set.of(Resources.CPU, Resources.MEMORY)::contains),
                        seat.object().spec().path("replicas").asInt(1)))
                .toList();
    }

    /** A label that no pool has may come to any node. */
    private static boolean mayReach(Placement placement, PoolNodes pool, Predicate<String> isKnown) {
        var selector = new TreeMap<>(placement.nodeSelector());
        selector.keySet().removeIf(isKnown.negate());
        var labels = pool.node(0).labels();
        Optional<NodeAffinity> required = placement.affinity().flatMap(NodeAffinity::ofPod);
        return placement.admits(pool)
                || pool.taints().stream().noneMatch(taint -> taint.keepsOut(placement.tolerations()))
                        && Labels.contain(labels, selector)
                        && required.map(affinity -> affinity.terms().stream()
                                        .anyMatch(term -> term.labels().stream()
                                                .filter(requirement -> isKnown.test(requirement.key()))
                                                .allMatch(requirement -> requirement.matches(labels))))
                                .orElse(true);
    }

    /** What its DaemonSets take of each node of the pool. */
    public Resources ofDaemonsOn(String pool, boolean labelsMayCome) {
        return daemons.stream()
                .filter(need -> (labelsMayCome ? need.onceLabelled() : need.pools()).contains(pool))
                .map(Need::requests)
                .reduce(Resources.NONE, Resources::plus);
    }

    /** What those of its other pods take that have only workers' nodes to go to. One node may get them all. */
    public Resources ofServicesOn(String pool, Predicate<String> isOfWorkers) {
        return services.stream()
                .filter(need ->
                        need.pools().contains(pool) && need.pools().stream().allMatch(isOfWorkers))
                .map(need -> need.requests().times(need.replicas()))
                .reduce(Resources.NONE, Resources::plus);
    }
}
