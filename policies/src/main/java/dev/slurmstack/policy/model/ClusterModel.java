package dev.slurmstack.policy.model;

import dev.slurmstack.kube.NodePool;
import java.util.List;
import java.util.Optional;

/**
 * A cluster as it would be.
 *
 * @param unseenNodes why {@code nodes} may not be all of them; empty when they are
 * @param declaredPools pools that are to be held against the nodes, which then are the real ones
 */
public record ClusterModel(
        List<Node> nodes,
        Optional<String> unseenNodes,
        List<NodePool> declaredPools,
        Catalogue catalogue,
        List<Workload> workloads,
        List<RenderedRelease> releases,
        List<SlurmCluster> slurm,
        AwsModel aws,
        List<Refusal> refusals,
        List<NotChecked> notChecked) {
    public List<Item> items() {
        return catalogue.items();
    }
}
