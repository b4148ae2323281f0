package dev.slurmstack.components;

import com.pulumi.aws.ec2.LaunchTemplate;
import com.pulumi.aws.ec2.LaunchTemplateArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplateBlockDeviceMappingArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplateBlockDeviceMappingEbsArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplateMetadataOptionsArgs;
import com.pulumi.aws.ec2.inputs.LaunchTemplateTagSpecificationArgs;
import com.pulumi.aws.eks.NodeGroup;
import com.pulumi.aws.eks.NodeGroupArgs;
import com.pulumi.aws.eks.inputs.NodeGroupLaunchTemplateArgs;
import com.pulumi.aws.eks.inputs.NodeGroupScalingConfigArgs;
import com.pulumi.aws.eks.inputs.NodeGroupTaintArgs;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.eks.ManagedNodes;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.plan.NodeGroupPlan;
import dev.slurmstack.plan.Pool;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A managed node group. It always has a launch template, because adding one later would replace the group. */
public final class EksNodePool extends Component {
    public EksNodePool(String name, EksCluster cluster, Pool pool, ComponentResourceOptions options) {
        super("EksNodePool", name, options);
        NodeGroupPlan group = pool.group()
                .orElseThrow(() -> new BadInput("pool " + pool.name() + " was planned for an existing cluster"));
        var template = new LaunchTemplate(
                name,
                template(name, cluster, group).build(),
                child().provider(cluster.aws()).build());
        NodeGroupArgs.Builder args = NodeGroupArgs.builder()
                .clusterName(cluster.name())
                .nodeGroupNamePrefix(pool.name() + "-")
                .nodeRoleArn(cluster.nodeRoleArn())
                .subnetIds(cluster.subnetIds(group.zones()))
                .amiType(group.type().amiType())
                .capacityType(group.capacityType())
                .instanceTypes(group.type().name())
                .labels(group.labels())
                .scalingConfig(NodeGroupScalingConfigArgs.builder()
                        .minSize(0)
                        .desiredSize(group.size())
                        .maxSize(group.maxSize())
                        .build())
                .launchTemplate(NodeGroupLaunchTemplateArgs.builder()
                        .id(template.id())
                        .version(template.latestVersion().applyValue(String::valueOf))
                        .build());
        if (!group.taints().isEmpty()) {
            args.taints(group.taints().stream().map(EksNodePool::taint).toList());
        }
        new NodeGroup(
                name,
                args.build(),
                child().provider(cluster.aws()).dependsOn(cluster.nodeAddons()).build());
        finish();
    }

    private static LaunchTemplateArgs.Builder template(String name, EksCluster cluster, NodeGroupPlan group) {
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

    private static NodeGroupTaintArgs taint(Taint taint) {
        NodeGroupTaintArgs.Builder args =
                NodeGroupTaintArgs.builder().key(taint.key()).effect(ManagedNodes.EFFECTS.get(taint.effect()));
        return (taint.value().isEmpty() ? args : args.value(taint.value())).build();
    }
}
