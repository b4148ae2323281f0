package dev.slurmstack.plan;

import com.pulumi.aws.ec2.LaunchTemplateArgs;
import com.pulumi.aws.ec2.PlacementGroupArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplateBlockDeviceMappingArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplateBlockDeviceMappingEbsArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplateCapacityReservationSpecificationArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplateCapacityReservationSpecificationCapacityReservationTargetArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplateInstanceMarketOptionsArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplateMetadataOptionsArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplateNetworkInterfaceArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplatePlacementArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplateTagSpecificationArgs;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.eks.Fleet;
import dev.slurmstack.eks.LocalDisks;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A pool's launch template, with the security group and the placement group that EFA needs. */
final class LaunchTemplates {
    private LaunchTemplates() {}

    static Declared declare(Scope scope, Site site, NodeGroupPlan group, Fleet fleet) {
        LaunchTemplateArgs.Builder args = common(scope.name(""), site, group);
        if (group.hasEfa()) {
            // Once a template names any group, EKS no longer adds the cluster's.
            List<String> groups =
                    List.of(scope.imported(Exports.SECURITY_GROUP), new Firewalls(site, scope, "efa").openToItself());
            args.networkInterfaces(group.cards().stream()
                    .map(card -> LaunchTemplateNetworkInterfaceArgs.builder()
                            .networkCardIndex(card.index())
                            .deviceIndex(card.device())
                            .interfaceType(card.interfaceType())
                            .securityGroups(groups)
                            .deleteOnTermination("true")
                            .build())
                    .toList());
        }
        Optional<String> placement = group.needsPlacementGroup()
                ? Optional.of(placementGroup(scope, fleet).output("name"))
                : group.capacity().placementGroup();
        placement.ifPresent(groupName -> args.placement(
                LaunchTemplatePlacementArgs.builder().groupName(groupName).build()));
        group.capacity()
                .target()
                .ifPresent(id -> args.capacityReservationSpecification(
                        LaunchTemplateCapacityReservationSpecificationArgs.builder()
                                .capacityReservationTarget(
                                        LaunchTemplateCapacityReservationSpecificationCapacityReservationTargetArgs
                                                .builder()
                                                .capacityReservationId(id)
                                                .build())
                                .build()));
        if (group.isBlock()) {
            args.instanceType(group.type().name())
                    .instanceMarketOptions(LaunchTemplateInstanceMarketOptionsArgs.builder()
                            .marketType("capacity-block")
                            .build());
        }
        if (group.localScratch()) {
            args.userData(LocalDisks.USER_DATA);
        }
        return scope.resource("", args.build());
    }

    /** Its first instance ties it to one zone, and to the racks that have that type. So a pool that moves gets another. */
    private static Declared placementGroup(Scope scope, Fleet fleet) {
        return scope.with(new Declared.Formerly(scope.name("")))
                .with(new Declared.Serves(fleet))
                .resource(
                        fleet.zones().get(0) + "-" + fleet.types().get(0).family(),
                        PlacementGroupArgs.builder().strategy("cluster").build());
    }

    private static LaunchTemplateArgs.Builder common(String name, Site site, NodeGroupPlan group) {
        Map<String, String> tags = site.tags();
        tags.put("Name", name);
        return LaunchTemplateArgs.builder()
                .updateDefaultVersion(true)
                // One hop keeps pods that are off the host's network from the node's role.
                .metadataOptions(LaunchTemplateMetadataOptionsArgs.builder()
                        .httpEndpoint("enabled")
                        .httpTokens("required")
                        .httpPutResponseHopLimit(1)
                        .build())
                .blockDeviceMappings(LaunchTemplateBlockDeviceMappingArgs.builder()
                        .deviceName("/dev/xvda")
                        .ebs(LaunchTemplateBlockDeviceMappingEbsArgs.builder()
                                .volumeType("gp3")
                                .volumeSize(group.diskGi())
                                .encrypted("true")
                                .deleteOnTermination("true")
                                .build())
                        .build())
                // The provider's default tags stop at the template.
                .tagSpecifications(Stream.of("instance", "volume", "network-interface")
                        .map(kind -> LaunchTemplateTagSpecificationArgs.builder()
                                .resourceType(kind)
                                .tags(tags)
                                .build())
                        .toList());
    }
}
