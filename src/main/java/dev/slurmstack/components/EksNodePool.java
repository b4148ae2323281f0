package dev.slurmstack.components;

import com.pulumi.aws.ec2.LaunchTemplate;
import com.pulumi.aws.eks.NodeGroup;
import com.pulumi.aws.eks.NodeGroupArgs;
import com.pulumi.aws.eks.inputs.NodeGroupLaunchTemplateArgs;
import com.pulumi.aws.eks.inputs.NodeGroupScalingConfigArgs;
import com.pulumi.aws.eks.inputs.NodeGroupTaintArgs;
import com.pulumi.aws.eks.inputs.NodeGroupUpdateConfigArgs;
import com.pulumi.resources.ComponentResourceOptions;
import com.pulumi.resources.CustomResourceOptions;
import com.pulumi.resources.CustomTimeouts;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.eks.ManagedNodes;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.plan.NodeGroupPlan;
import dev.slurmstack.plan.Pool;
import java.time.Duration;
import java.util.Map;

/** A managed node group. It always has a launch template, because adding one later would replace the group. */
public final class EksNodePool extends Component {
    /** The provider's hour is too short to replace a large group's nodes. */
    private static final Duration UPDATE_TIMEOUT = Duration.ofHours(3);

    private static final int REPLACED_AT_ONCE_PERCENT = 33;

    public EksNodePool(String name, EksCluster cluster, Pool pool, ComponentResourceOptions options) {
        super("EksNodePool", name, options);
        NodeGroupPlan group = pool.group()
                .orElseThrow(() -> new BadInput("pool " + pool.name() + " was planned for an existing cluster"));
        LaunchTemplate template = LaunchTemplates.create(this, name, cluster, group);
        NodeGroupArgs.Builder args = NodeGroupArgs.builder()
                .clusterName(cluster.name())
                .nodeGroupNamePrefix(pool.name() + "-")
                .nodeRoleArn(cluster.nodeRoleArn())
                .subnetIds(cluster.subnetIds(group.subnets()))
                .version(cluster.version())
                .amiType(group.type().amiType())
                .capacityType(group.capacityType())
                .updateConfig(NodeGroupUpdateConfigArgs.builder()
                        .maxUnavailablePercentage(REPLACED_AT_ONCE_PERCENT)
                        .build())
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
        if (!group.isBlock()) {
            args.instanceTypes(group.type().name());
        }
        if (cluster.plan().network().existing().isPresent()) {
            args.tags(Map.of(ManagedNodes.ZONES_TAG, String.join(" ", group.zones())));
        }
        group.amiRelease().ifPresent(args::releaseVersion);
        CustomResourceOptions.Builder how = child().provider(cluster.aws())
                .dependsOn(cluster.nodeAddons())
                .customTimeouts(CustomTimeouts.builder().update(UPDATE_TIMEOUT).build());
        if (group.isReserved()) {
            // A full reservation has no room for the new nodes until the old ones are gone. This provider cannot ask
            // EKS for its MINIMAL strategy, so the group itself goes first.
            how.replaceOnChanges(ManagedNodes.ROLLING).deleteBeforeReplace(true);
        }
        new NodeGroup(name, args.build(), how.build());
        finish();
    }

    private static NodeGroupTaintArgs taint(Taint taint) {
        NodeGroupTaintArgs.Builder args =
                NodeGroupTaintArgs.builder().key(taint.key()).effect(ManagedNodes.EFFECTS.get(taint.effect()));
        return (taint.value().isEmpty() ? args : args.value(taint.value())).build();
    }
}
