package dev.slurmstack.plan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.kube.PoolNodes;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.kube.Toleration;
import dev.slurmstack.spec.PoolSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A pool, with all that follows from its spec.
 *
 * @param selector the labels by which its workers pick its nodes
 * @param group how EKS creates it; empty on an existing cluster
 */
public record Pool(
        PoolSpec spec,
        PoolNodes nodes,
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

    /** Nodes that only jobs wait for come after Slurm: a mistake elsewhere then costs cents, and a shrink can drain first. */
    public boolean comesLast() {
        return isWorker() && !hostsServices;
    }

    public boolean scales() {
        return spec.range().scales();
    }

    Bundle bundle(String type, ObjectNode inputs, Consumer<Scope> body) {
        Bundle.Phase phase = hostsServices
                ? Bundle.Phase.SERVICE_POOLS
                : comesLast() && group.isPresent() ? Bundle.Phase.WORKER_POOLS : Bundle.Phase.PLAIN_POOLS;
        return new Bundle(type, "pool-" + name(), "pools." + name(), phase, inputs, body);
    }

    boolean hasEfa() {
        return group.filter(NodeGroupPlan::hasEfa).isPresent();
    }

    Pool hostingServices(boolean hosts) {
        return new Pool(spec, nodes, selector, accelerator, group, hosts);
    }

    public static List<Toleration> tolerationsFor(List<Pool> pools) {
        return pools.stream()
                .flatMap(pool -> pool.nodes.taints().stream())
                .map(Taint::toleration)
                .distinct()
                .toList();
    }
}
