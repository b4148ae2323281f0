package dev.slurmstack.policy.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Words;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.NodeGroup;
import dev.slurmstack.policy.schedule.Schedule;

/** Nodes with a wrong EFA setup join and look healthy, and then every collective hangs. */
final class AwsEfaGroup implements Rule {
    private static final String OPEN =
            "Give its interfaces a security group with an inbound and an outbound rule for all protocols, with the group itself as peer.";

    @Override
    public About about() {
        return new About(
                "aws-efa-group",
                Level.MANDATORY,
                "A node group with EFA lies in one zone, asks for no more EFAs than its type has, and has a security group that is open to itself both ways.",
                "Give it one private subnet. " + OPEN);
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        model.aws().groups().stream().filter(NodeGroup::hasEfa).forEach(group -> {
            checkZones(group, verdicts);
            checkCards(group, verdicts);
            checkFirewalls(group, verdicts);
        });
    }

    private static void checkZones(NodeGroup group, Verdicts verdicts) {
        JsonNode subnets = group.inputs().path("subnetIds");
        if (group.zones().size() > 1) {
            verdicts.fails(
                    group,
                    "It has EFA and spans " + Words.some(group.zones()) + ". EFA traffic cannot cross zones.",
                    "Give it one subnet.");
        } else if (group.zones().isEmpty()
                && subnets.size() != 1
                && group.subnets().size() != 1) {
            verdicts.notChecked(group.ref(), "it has EFA, and the zones of its subnets are not in this program");
        }
    }

    private static void checkCards(NodeGroup group, Verdicts verdicts) {
        long efas = group.interfaces().stream()
                .filter(card -> card.path("interfaceType").asText().startsWith("efa"))
                .count();
        group.types().stream()
                .filter(type -> type.efas() < efas)
                .forEach(type -> verdicts.fails(
                        group,
                        "Its launch template has " + Words.count(efas, "EFA") + ", and " + type.name() + " takes "
                                + type.efas() + ".",
                        "Count EFAs by the type's MaximumEfaInterfaces, not by its cards."));
        if (group.interfaces().stream()
                .anyMatch(card -> card.path("networkCardIndex").asInt() == 0
                        && card.path("deviceIndex").asInt() == 0
                        && card.path("interfaceType").asText().equals("efa-only"))) {
            verdicts.fails(
                    group, "Its primary interface is efa-only, which has no address.", "Make it efa or interface.");
        }
    }

    private static void checkFirewalls(NodeGroup group, Verdicts verdicts) {
        if (group.firewalls().stream().anyMatch(firewall -> firewall.allFromItself() && firewall.allToItself())
                || group.otherFirewalls() == NodeGroup.OtherFirewalls.CLUSTERS) {
            return;
        }
        if (group.otherFirewalls() == NodeGroup.OtherFirewalls.UNSEEN) {
            verdicts.notChecked(group.ref(), "it has EFA, and a security group that is not in this program");
            return;
        }
        boolean inbound = group.firewalls().stream().anyMatch(NodeGroup.Firewall::allFromItself);
        verdicts.certainIf(group.otherFirewalls() == NodeGroup.OtherFirewalls.NONE)
                .fails(
                        group,
                        "It has EFA, and none of its security groups allows all traffic "
                                + (inbound
                                        ? "to itself. An outbound rule for a range does not cover EFA."
                                        : "from and to itself."),
                        OPEN);
    }
}
