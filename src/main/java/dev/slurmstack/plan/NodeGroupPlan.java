package dev.slurmstack.plan;

import com.pulumi.aws.eks.NodeGroupArgs;
import com.pulumi.aws.eks.inputs.NodeGroupLaunchTemplateArgs;
import com.pulumi.aws.eks.inputs.NodeGroupScalingConfigArgs;
import com.pulumi.aws.eks.inputs.NodeGroupTaintArgs;
import com.pulumi.aws.eks.inputs.NodeGroupUpdateConfigArgs;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.eks.Allocatable;
import dev.slurmstack.eks.Fleet;
import dev.slurmstack.eks.InstanceType;
import dev.slurmstack.eks.LocalDisks;
import dev.slurmstack.eks.ManagedNodes;
import dev.slurmstack.eks.NetworkCard;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.spec.CapacitySpec;
import dev.slurmstack.spec.EksSpec;
import dev.slurmstack.spec.SizeSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A managed node group and its launch template.
 *
 * @param subnets the names of its subnets in the {@link NetworkPlan}
 * @param cards empty without EFA
 */
public record NodeGroupPlan(
        List<InstanceType> types,
        SizeSpec size,
        Optional<String> version,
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

    public InstanceType type() {
        return types.get(0);
    }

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

    /** What a node of any of its types offers. */
    Resources allocatable() {
        return types.stream()
                .map(type -> Allocatable.of(
                        type, localScratch ? LocalDisks.gibibytes(type) : diskGi, hasEfa() ? type.efas() : 0))
                .reduce(Resources::common)
                .orElseThrow();
    }

    /** It always has a launch template, because adding one later would replace the group. */
    void declare(Scope scope, Site site, Pool pool) {
        var fleet = new Fleet(
                site.spec().name(),
                pool.name(),
                scope.name(""),
                types,
                zones,
                new ManagedNodes.Range(size.min(), size.max()),
                capacity.spot(),
                capacity.target(),
                isBlock());
        Declared template = LaunchTemplates.declare(scope, site, this, fleet);
        NodeGroupArgs.Builder args = NodeGroupArgs.builder()
                .clusterName(scope.imported(Exports.CLUSTER_NAME))
                .nodeGroupNamePrefix(pool.name() + "-")
                .nodeRoleArn(scope.imported(Exports.NODE_ROLE))
                .subnetIds(NetworkPlan.subnetIds(scope, subnets))
                .version(version.orElse(scope.imported(Exports.VERSION)))
                .amiType(type().amiType())
                .capacityType(capacityType())
                .updateConfig(NodeGroupUpdateConfigArgs.builder()
                        .maxUnavailablePercentage(REPLACED_AT_ONCE_PERCENT)
                        .build())
                .labels(labels)
                .taints(taints.stream().map(NodeGroupPlan::taint).toList())
                .instanceTypes(
                        isBlock()
                                ? List.of()
                                : types.stream().map(InstanceType::name).toList())
                .scalingConfig(scaling())
                .launchTemplate(NodeGroupLaunchTemplateArgs.builder()
                        .id(template.id())
                        .version(template.output("latestVersion"))
                        .build());
        Optional.of(tags(site)).filter(tags -> !tags.isEmpty()).ifPresent(args::tags);
        amiRelease.ifPresent(args::releaseVersion);
        Declared group = guarded(scope, site, pool)
                .with(new Declared.Serves(fleet))
                // The template outlives a group that is replaced, and what it named must be deleted after that group.
                .after(template.inputs().toString())
                .resource("", args.build());
        scope.export(Exports.NODE_GROUP + pool.name(), group.output("nodeGroupName"));
        scope.export(
                Exports.SCALING_GROUP + pool.name(),
                group.output("resources 0 autoscalingGroups 0 name", "its Auto Scaling group"));
    }

    private Scope guarded(Scope scope, Site site, Pool pool) {
        Scope how = scope.after(scope.imported(Exports.NETWORK_ADDONS) + scope.imported(Exports.VERSION))
                .with(new Declared.Timeout(UPDATE_TIMEOUT));
        boolean ended = capacity.hasEnded(Instant.now());
        if (size.scales() || ended) {
            how = how.with(new Declared.Ignore("scalingConfig.desiredSize"));
        }
        if (ended) {
            // No group can start in it, and EKS has emptied this one. It is left alone rather than set to zero,
            // which would end the jobs of a block that was extended while the stack file was not.
            for (String input : ManagedNodes.ROLLING) {
                how = how.with(new Declared.Ignore(input));
            }
            return how;
        }
        if (isReserved()) {
            // A full reservation has no room for the new nodes until the old ones are gone.
            // This provider cannot ask EKS for its MINIMAL strategy, so the group itself goes first.
            // The registrar lifts that where the old nodes are not in this reservation.
            // Protection that was lifted for a move is no leave to end jobs, and an empty group needs no room.
            boolean guardsJobs = site.spec().protect() && pool.isWorker();
            return how.with(new Declared.Replace(ManagedNodes.ROLLING, size.max() > 0 && !guardsJobs))
                    .protectedIf(guardsJobs && size.max() > 0);
        }
        if (pool.isWorker()) {
            // EKS's own roll takes nodes at random, and gives up on a job after 15 minutes. With a new group, we
            // choose.
            return how.with(new Declared.Replace(ManagedNodes.ROLLING, false));
        }
        // An update leaves out a pin that has not changed, and EKS then takes the newest AMI. A create always sends it.
        return amiRelease.isPresent() ? how.with(new Declared.Replace(List.of("launchTemplate"), false)) : how;
    }

    /**
     * Any edit sends all three sizes, with the desired one as Pulumi last saw it. So those of a group that scales are
     * constant, and Cluster Autoscaler is given its limits instead. EKS refuses a maximum of zero.
     */
    private NodeGroupScalingConfigArgs scaling() {
        return NodeGroupScalingConfigArgs.builder()
                .minSize(0)
                .desiredSize(size.min())
                .maxSize(size.scales() ? ManagedNodes.MOST_THAT_SCALE : Math.max(1, size.max()))
                .build();
    }

    private Map<String, String> tags(Site site) {
        Map<String, String> tags = new TreeMap<>();
        site.spec()
                .eks()
                .flatMap(EksSpec::vpc)
                .ifPresent(vpc -> tags.put(ManagedNodes.ZONES_TAG, String.join(" ", zones)));
        capacity.end().ifPresent(end -> tags.put(ManagedNodes.BLOCK_END_TAG, end.toString()));
        if (size.scales()) {
            tags.put(ManagedNodes.RANGE_TAG, size.min() + "-" + size.max());
            allocatable()
                    .only(name -> !ManagedNodes.AUTOSCALER_KNOWS.contains(name))
                    .amounts()
                    .forEach((name, amount) ->
                            tags.put(ManagedNodes.RESOURCE_TAG + name, Resources.format(name, amount)));
        }
        return tags;
    }

    private static NodeGroupTaintArgs taint(Taint taint) {
        NodeGroupTaintArgs.Builder args =
                NodeGroupTaintArgs.builder().key(taint.key()).effect(ManagedNodes.EFFECTS.get(taint.effect()));
        return (taint.value().isEmpty() ? args : args.value(taint.value())).build();
    }
}
