package dev.slurmstack.policy.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.data.Words;
import dev.slurmstack.eks.ManagedNodes;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.NodeGroup;
import dev.slurmstack.policy.schedule.Schedule;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** AWS reports each of these as a lack of capacity, while the block is being paid for. */
final class AwsCapacityBlock implements Rule {
    @Override
    public About about() {
        return new About(
                "aws-capacity-block",
                Level.MANDATORY,
                "A node group in a Capacity Block has no placement group, lies in one zone, and names the block in its launch template. A block that has ended is advice.",
                "Remove the placement group: a block's instances are placed together already.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (NodeGroup group : model.aws().groups()) {
            JsonNode template = group.template();
            boolean byGroup = group.inputs().path("capacityType").asText().equals("CAPACITY_BLOCK");
            boolean byTemplate =
                    template.at("/instanceMarketOptions/marketType").asText().equals("capacity-block");
            if (!byGroup && !byTemplate) {
                continue;
            }
            if (Stream.of("groupName", "groupId")
                    .anyMatch(field ->
                            !Json.text(template.path("placement").path(field)).isEmpty())) {
                verdicts.fails(
                        group,
                        "It is in a Capacity Block and in a placement group, which blocks do not support.",
                        about().remedy());
            }
            Optional.of(group.inputs()
                            .path("tags")
                            .path(ManagedNodes.BLOCK_END_TAG)
                            .asText())
                    // Times in this form sort as their texts do.
                    .filter(end -> end.matches("[0-9]{4}-.*Z")
                            && end.compareTo(Instant.now().toString()) < 0)
                    .ifPresent(end -> verdicts.inDoubt()
                            .fails(
                                    group,
                                    "Its Capacity Block ended at " + end + ", so pool " + group.pool()
                                            + " has no node.",
                                    "Name a new block, or remove the pool."));
            if (group.zones().size() > 1) {
                verdicts.fails(
                        group,
                        "It spans " + Words.some(group.zones()) + ", and a Capacity Block lies in one zone.",
                        "Give it one subnet, in the block's zone.");
            }
            if (template.isMissingNode() && group.inputs().has("launchTemplate")
                    || Unknown.in(template.path("instanceMarketOptions"))
                    || Unknown.in(group.inputs().path("capacityType"))) {
                verdicts.notChecked(group.ref(), "it is in a Capacity Block, and its launch template cannot be seen");
            } else if (byGroup != byTemplate || !template.has("capacityReservationSpecification")) {
                verdicts.fails(
                        group,
                        "It names its Capacity Block only in part.",
                        "Set capacityType CAPACITY_BLOCK on the group, and the market type capacity-block and the reservation's id in its launch template.");
            }
        }
    }
}
