package dev.slurmstack.policy.model;

import dev.slurmstack.data.Flaw;
import dev.slurmstack.kube.PoolNodes;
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
        List<PoolNodes> declaredPools,
        ObjectLookup lookup,
        List<Workload> workloads,
        List<RenderedRelease> releases,
        List<SlurmModel> slurm,
        AwsModel aws,
        List<Refusal> refusals,
        List<Flaw> flaws,
        List<NotChecked> notChecked) {
    public List<Item> items() {
        return lookup.items();
    }

    public ClusterModel with(List<Node> otherNodes, List<Workload> otherWorkloads) {
        return new ClusterModel(
                otherNodes,
                unseenNodes,
                declaredPools,
                lookup,
                otherWorkloads,
                releases,
                slurm,
                aws,
                refusals,
                flaws,
                notChecked);
    }
}
