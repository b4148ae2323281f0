package dev.slurmstack.plan;

import com.pulumi.aws.eks.NodeGroupArgs;
import com.pulumi.aws.eks.inputs.NodeGroupLaunchTemplateArgs;
import com.pulumi.aws.eks.inputs.NodeGroupScalingConfigArgs;
import com.pulumi.aws.eks.inputs.NodeGroupTaintArgs;
import com.pulumi.aws.eks.inputs.NodeGroupUpdateConfigArgs;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.eks.Allocatable;
import dev.slurmstack.eks.InstanceType;
import dev.slurmstack.eks.LocalDisks;
import dev.slurmstack.eks.ManagedNodes;
import dev.slurmstack.eks.NetworkCard;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.spec.CapacitySpec;
import dev.slurmstack.spec.EksSpec;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A managed node group and its launch template.
 *
 * @param subnets the names of its subnets in the {@link NetworkPlan}
 * @param cards empty without EFA
 */
public record NodeGroupPlan(
        InstanceType type,
        int size,
        List<String> zones,
        List<String> subnets,
        int diskGi,
        Map<String, String> labels,
        List<Taint> taints,
        List<NetworkCard> cards,
        CapacitySpec capacity,
        Optional<String> amiRelease,
        boolean localScratch) {

    /** The provider's hour is too short to replace a large group's nodes. */
    private static final Duration UPDATE_TIMEOUT = Duration.ofHours(3);

    private static final int REPLACED_AT_ONCE_PERCENT = 33;

    public String capacityType() {
        return isBlock() ? "CAPACITY_BLOCK" : capacity.spot() ? "SPOT" : "ON_DEMAND";
    }

    public boolean isBlock() {
        return capacity.block().isPresent();
    }

    /** A reservation may have no room for the extra nodes that EKS starts an update with. */
    public boolean isReserved() {
        return capacity.target().isPresent();
    }

    public boolean hasEfa() {
        return !cards.isEmpty();
    }

    /** Reserved instances are placed already, and any other group makes them look unavailable. */
    public boolean needsPlacementGroup() {
        return hasEfa() && !isReserved();
    }

    Resources allocatable() {
        return Allocatable.of(type, localScratch ? LocalDisks.gibibytes(type) : diskGi, hasEfa() ? type.efas() : 0);
    }

    /** It always has a launch template, because adding one later would replace the group. */
    void declare(Scope scope, Site site, String pool) {
        Declared template = LaunchTemplates.declare(scope, site, this);
        NodeGroupArgs.Builder args = NodeGroupArgs.builder()
                .clusterName(scope.imported(Exports.CLUSTER_NAME))
                .nodeGroupNamePrefix(pool + "-")
                .nodeRoleArn(scope.imported(Exports.NODE_ROLE))
                .subnetIds(NetworkPlan.subnetIds(scope, subnets))
                .version(scope.imported(Exports.VERSION))
                .amiType(type.amiType())
                .capacityType(capacityType())
                .updateConfig(NodeGroupUpdateConfigArgs.builder()
                        .maxUnavailablePercentage(REPLACED_AT_ONCE_PERCENT)
                        .build())
                .labels(labels)
                .taints(taints.stream().map(NodeGroupPlan::taint).toList())
                .instanceTypes(isBlock() ? List.of() : List.of(type.name()))
                // EKS refuses a maximum of zero.
                .scalingConfig(NodeGroupScalingConfigArgs.builder()
                        .minSize(0)
                        .desiredSize(size)
                        .maxSize(Math.max(1, size))
                        .build())
                .launchTemplate(NodeGroupLaunchTemplateArgs.builder()
                        .id(template.id())
                        .version(template.output("latestVersion"))
                        .build());
        site.spec()
                .eks()
                .flatMap(EksSpec::vpc)
                .ifPresent(vpc -> args.tags(Map.of(ManagedNodes.ZONES_TAG, String.join(" ", zones))));
        amiRelease.ifPresent(args::releaseVersion);
        Scope how = scope.after(scope.imported(Exports.NETWORK_ADDONS)).with(new Declared.Timeout(UPDATE_TIMEOUT));
        // A full reservation has no room for the new nodes until the old ones are gone.
        // This provider cannot ask EKS for its MINIMAL strategy, so the group itself goes first.
        Declared group = (isReserved() ? how.with(new Declared.DeleteFirst(ManagedNodes.ROLLING)) : how)
                .resource("", args.build());
        scope.export(Exports.NODE_GROUP + pool, group.output("nodeGroupName"));
    }

    private static NodeGroupTaintArgs taint(Taint taint) {
        NodeGroupTaintArgs.Builder args =
                NodeGroupTaintArgs.builder().key(taint.key()).effect(ManagedNodes.EFFECTS.get(taint.effect()));
        return (taint.value().isEmpty() ? args : args.value(taint.value())).build();
    }
}
