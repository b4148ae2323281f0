package dev.slurmstack.components;

import com.pulumi.aws.ec2.LaunchTemplate;
import com.pulumi.aws.ec2.LaunchTemplateArgs;
import com.pulumi.aws.ec2.PlacementGroup;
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
import com.pulumi.core.Output;
import dev.slurmstack.eks.LocalDisks;
import dev.slurmstack.plan.NodeGroupPlan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A pool's launch template, with the security group and the placement group that EFA needs. */
final class LaunchTemplates {
    private LaunchTemplates() {}

    static LaunchTemplate create(Component owner, String name, EksCluster cluster, NodeGroupPlan group) {
        LaunchTemplateArgs.Builder args = common(name, cluster, group);
        if (group.hasEfa()) {
            // Once a template names any group, EKS no longer adds the cluster's.
            Output<List<String>> groups = Output.all(
                    cluster.securityGroupId(), Firewalls.openToItself(owner, owner.childName("efa"), cluster));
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
        Optional<Output<String>> placement = group.needsPlacementGroup()
                ? Optional.of(new PlacementGroup(
                                name,
                                PlacementGroupArgs.builder().strategy("cluster").build(),
                                owner.child().provider(cluster.aws()).build())
                        .name())
                : group.capacity().placementGroup().map(Output::of);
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
        return new LaunchTemplate(
                name, args.build(), owner.child().provider(cluster.aws()).build());
    }

    private static LaunchTemplateArgs.Builder common(String name, EksCluster cluster, NodeGroupPlan group) {
        Map<String, String> tags = new TreeMap<>(cluster.plan().tags());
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
