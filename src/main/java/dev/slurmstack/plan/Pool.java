package dev.slurmstack.plan;

import dev.slurmstack.eks.Vendor;
import dev.slurmstack.kube.NodePool;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.kube.Toleration;
import dev.slurmstack.spec.PoolSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A pool, with all that follows from its spec.
 *
 * @param selector the labels by which its workers pick its nodes
 * @param group how EKS creates it; empty on an existing cluster
 */
public record Pool(
        PoolSpec spec,
        NodePool nodes,
        Map<String, String> selector,
        Optional<Accelerator> accelerator,
        Optional<NodeGroupPlan> group,
        boolean hostsServices) {

    /** The accelerators of one node. */
    public record Accelerator(Vendor vendor, String resource, long count) {}

    public String name() {
        return nodes.name();
    }

    public boolean isWorker() {
        return spec.isWorker();
    }

    /** Costly nodes that nothing else waits for are created last, so that a mistake elsewhere costs cents. */
    public boolean comesLast() {
        return accelerator.isPresent() && !hostsServices;
    }

    boolean hasEfa() {
        return group.filter(NodeGroupPlan::hasEfa).isPresent();
    }

    Pool hostingServices(boolean hosts) {
        return new Pool(spec, nodes, selector, accelerator, group, hosts);
    }

    static List<Toleration> tolerationsFor(List<Pool> pools) {
        return pools.stream()
                .flatMap(pool -> pool.nodes.taints().stream())
                .map(Taint::toleration)
                .distinct()
                .toList();
    }
}
