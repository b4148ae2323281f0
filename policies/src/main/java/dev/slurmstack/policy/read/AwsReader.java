package dev.slurmstack.policy.read;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.eks.Addon;
import dev.slurmstack.eks.Cidr;
import dev.slurmstack.eks.InstanceType;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.policy.model.AwsModel;
import dev.slurmstack.policy.model.NodeGroup;
import dev.slurmstack.policy.model.Origin;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads each node group with the launch template, subnets and security groups that it refers to. */
record AwsReader(List<SentResource> all) {
    private static final List<String> GROUP_INPUTS = List.of("networkInterfaces", "vpcSecurityGroupIds");

    /** From this version on, the security group that EKS makes lets EFA pass. */
    private static final int CLUSTER_GROUP_CARRIES_EFA = 33;

    AwsModel read() {
        return new AwsModel(
                ofType(SentResource.NODE_GROUP)
                        .sorted(Comparator.comparing(SentResource::name))
                        .map(this::group)
                        .toList(),
                cni());
    }

    private Stream<SentResource> ofType(String type) {
        return all.stream().filter(resource -> resource.type().equals(type));
    }

    private Optional<JsonNode> cni() {
        try {
            return ofType(SentResource.ADDON)
                    .map(SentResource::inputs)
                    .filter(addon -> addon.path("addonName").asText().equals(Addon.VPC_CNI.addonName())
                            && !Unknown.in(addon.path("configurationValues")))
                    .map(addon -> ResourceReader.addonConfiguration(addon).path("env"))
                    .findFirst();
        } catch (BadInput reportedWithTheAddon) {
            return Optional.empty();
        }
    }

    private NodeGroup group(SentResource group) {
        Optional<SentResource> template = group.linked("launchTemplate", SentResource.LAUNCH_TEMPLATE, all).stream()
                .findFirst();
        JsonNode launch = NodeGroups.template(group, all);
        String pool = Json.text(group.inputs().path("labels").path(Labels.POOL), group.name());
        List<SentResource> firewalls = template.map(found -> linked(found, SentResource.SECURITY_GROUP))
                .orElse(List.of());
        return new NodeGroup(
                group.ref(),
                Origin.plain(group.isOurs() ? "pools." + pool : ""),
                pool,
                group.inputs(),
                launch,
                types(group, launch),
                NodeGroups.zones(group, all),
                group.linked("subnetIds", SentResource.SUBNET, all).stream()
                        .flatMap(AwsReader::subnet)
                        .toList(),
                firewalls.stream()
                        .map(firewall -> SecurityGroups.read(firewall, all))
                        .toList(),
                template.map(found -> others(found, firewalls.size())).orElse(NodeGroup.OtherFirewalls.UNSEEN));
    }

    private List<SentResource> linked(SentResource template, String type) {
        return GROUP_INPUTS.stream()
                .flatMap(input -> template.linked(input, type, all).stream())
                .distinct()
                .toList();
    }

    private NodeGroup.OtherFirewalls others(SentResource template, int seen) {
        List<JsonNode> lists = new ArrayList<>(template.inputs().findValues("securityGroups"));
        lists.add(template.inputs().path("vpcSecurityGroupIds"));
        int named = lists.stream()
                .mapToInt(list -> list.isTextual() ? Math.max(1, seen) : list.size())
                .max()
                .orElse(0);
        // A group of the program's may depend on the cluster too, so only a name that is left over can be the
        // cluster's.
        if (named > 0 && named <= seen) {
            return NodeGroup.OtherFirewalls.NONE;
        }
        if (named > 0 && linked(template, SentResource.CLUSTER).isEmpty()) {
            return NodeGroup.OtherFirewalls.UNSEEN;
        }
        boolean recent = ofType(SentResource.CLUSTER)
                .map(cluster -> cluster.inputs().path("version").asText())
                .anyMatch(version -> version.isEmpty()
                        || version.matches("1\\.[0-9]{1,3}")
                                && Integer.parseInt(version.substring(2)) >= CLUSTER_GROUP_CARRIES_EFA);
        return recent ? NodeGroup.OtherFirewalls.CLUSTERS : NodeGroup.OtherFirewalls.OLDER_CLUSTERS;
    }

    private static List<InstanceType> types(SentResource group, JsonNode template) {
        try {
            return group.inputs().path("instanceTypes").isTextual()
                    ? List.of()
                    : NodeGroups.types(group.inputs(), template);
        } catch (BadInput reportedWithThePool) {
            return List.of();
        }
    }

    private static Stream<NodeGroup.Subnet> subnet(SentResource subnet) {
        try {
            return Stream.of(new NodeGroup.Subnet(
                    subnet.ref(), Cidr.parse(subnet.inputs().path("cidrBlock").asText())));
        } catch (BadInput notKnownYet) {
            return Stream.empty();
        }
    }
}
