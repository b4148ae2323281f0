package dev.slurmstack.policy.model;

import java.util.List;
import java.util.Optional;

/**
 * A cluster as it would be.
 *
 * @param unseenNodes why {@code nodes} may not be all of them; empty when they are
 */
public record ClusterModel(
        List<Node> nodes,
        Optional<String> unseenNodes,
        List<Item> items,
        List<Workload> workloads,
        List<Refusal> refusals,
        List<NotChecked> notChecked) {}
