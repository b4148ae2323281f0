package dev.slurmstack.policy.rules;

import static dev.slurmstack.data.Json.obj;

import dev.slurmstack.eks.Addresses;
import dev.slurmstack.eks.ManagedNodes;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.NodeGroup;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** When addresses run out, nodes fail to launch, or their pods stay in ContainerCreating. */
final class AwsSubnetSize implements Rule {
    /** What the nodes of one group take of one subnet: as the CNI is set up, and however it might be. */
    private record Demand(NodeGroup group, long addresses, long least) {}

    @Override
    public About about() {
        return new About(
                "aws-subnet-size",
                Level.MANDATORY,
                "Each subnet that the program creates has enough addresses for its nodes, their pods, and the spare ones that the VPC CNI holds.",
                "Use a larger subnet (in a stack file, give the pool a `subnet` of its own), or set WARM_IP_TARGET on the vpc-cni add-on.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        Map<NodeGroup.Subnet, List<Demand>> demands = new LinkedHashMap<>();
        for (NodeGroup group : model.aws().groups()) {
            if (!group.types().isEmpty()) {
                group.subnets()
                        .forEach(subnet -> demands.computeIfAbsent(subnet, key -> new ArrayList<>())
                                .add(demand(group, model, schedule)));
            }
        }
        demands.forEach((subnet, all) -> {
            long room = subnet.range().size() - Addresses.RESERVED;
            long needed = all.stream().mapToLong(Demand::addresses).sum();
            NodeGroup largest = Collections.max(all, Comparator.comparingLong(Demand::addresses))
                    .group();
            if (needed > room) {
                verdicts.certainIf(model.aws().cni().isPresent()
                                || all.stream().mapToLong(Demand::least).sum() > room)
                        .fails(
                                subnet.ref(),
                                largest.origin(),
                                subnet.range() + " has " + room + " addresses, and its nodes need " + needed
                                        + ", most of them for pool " + largest.pool() + ".",
                                about().remedy());
            }
        });
    }

    private static Demand demand(NodeGroup group, ClusterModel model, Schedule schedule) {
        // EKS spreads a group evenly. Each node has its daemons, and at least the one pod that it is there for.
        long nodes = ManagedNodes.range(group.inputs())
                        .map(ManagedNodes.Range::most)
                        .orElse(group.inputs().at("/scalingConfig/desiredSize").asInt())
                / Math.max(
                        group.subnets().size(), group.inputs().path("subnetIds").size());
        int pods = 1
                + (int) model.workloads().stream()
                        .filter(daemon -> daemon.isDaemon()
                                && !daemon.pod().hostNetwork()
                                && schedule.reached(daemon).stream()
                                        .anyMatch(node -> node.pool().equals(group.pool())))
                        .count();
        long moreCards = group.interfaces().stream()
                .filter(card -> card.path("networkCardIndex").asInt() > 0
                        && !card.path("interfaceType").asText().equals("efa-only"))
                .count();
        int each = group.types().stream()
                .mapToInt(type -> Addresses.ofNode(type, pods, model.aws().cni().orElse(obj())))
                .min()
                .orElseThrow();
        return new Demand(group, nodes * (each + moreCards), nodes * (1 + pods + moreCards));
    }
}
