package dev.slurmstack.diff;

import dev.slurmstack.spec.EksSpec;
import dev.slurmstack.spec.LoginSpec;
import dev.slurmstack.spec.StackSpec;
import java.util.Map;
import java.util.TreeSet;

/** Changes to the cluster as a whole. */
record ClusterChanges(Changes changes) {
    private static final String ANEW =
            "Another cluster is built, and this one is deleted with its queue, its file systems and its database.";

    private static final String NEW_RANGES = Edit.IN_PLACE + " Pulumi must run inside the new ranges.";

    /** By kind, the fields that follow from the network, the placement, the tags or a principal's rights. */
    private static final Map<String, String> FOLLOWING = Map.of(
            "Subnet", "cidrBlock availabilityZone",
            "VpcIpv4CidrBlockAssociation", "cidrBlock",
            "RouteTableAssociation", "subnetId",
            "NatGateway", "subnetId",
            "MountTarget", "subnetId securityGroups",
            "SubnetGroup", "subnetIds",
            "SecurityGroup", "vpcId",
            "Addon", "configurationValues addonVersion tags",
            "AccessPolicyAssociation", "policyArn");

    /** Those after which it is another Slurm cluster. */
    void findMove() {
        StackSpec old = changes.before().spec();
        StackSpec next = changes.after().spec();
        if (old.eks().isPresent() != next.eks().isPresent()) {
            rebuilt("cluster", kind(old), kind(next));
        } else if (old.eks().isPresent()) {
            rebuilt("name", old.name(), next.name());
            rebuilt(
                    "eks.region",
                    old.eks().get().region(),
                    next.eks().orElseThrow().region());
        } else {
            changes.ifChanged(
                    Effect.REFUSED,
                    "name",
                    old.name(),
                    next.name(),
                    "Slinky's clusterName is immutable, and the new releases would collide with the old. Destroy the stack first, which loses its queue.");
            moved(
                    "existing.context",
                    old.existing().orElseThrow().context(),
                    next.existing().orElseThrow().context(),
                    "If it names another cluster, Slurm is installed there and deleted here, with its queue and its database.");
            moved(
                    "existing.namespace",
                    changes.before().plan().namespace(),
                    changes.after().plan().namespace(),
                    "Slurm is installed in the new namespace and deleted from the old, with its queue and its database.");
        }
    }

    private static String kind(StackSpec spec) {
        return spec.eks().isPresent() ? "eks" : "existing";
    }

    private void rebuilt(String key, String old, String next) {
        moved(key, old, next, ANEW);
        if (changes.before().spec().eks().isPresent()) {
            changes.ifChanged(Effect.REPLACES_NODES, key, old, next, "Every node group is deleted with its cluster.");
        }
    }

    private void moved(String key, String old, String next, String reason) {
        changes.ifChanged(Effect.LOSES_DATA, key, old, next, reason);
        changes.ifChanged(Effect.ENDS_JOBS, key, old, next, "No job moves to the new Slurm cluster.");
    }

    void findSettings() {
        changes.ifChanged(
                Effect.HARMLESS,
                "protect",
                changes.before().spec().protect(),
                changes.after().spec().protect(),
                changes.after().spec().protect()
                        ? "Pulumi will refuse to delete what holds data."
                        : "After this update, Pulumi will delete what holds data if a change asks for that.");
        changes.edits(resource -> resource.kind().matches("Existing(Cluster|NodePool)"))
                .forEach(Edit::onlyInforms);
        changes.before()
                .spec()
                .eks()
                .ifPresent(old -> findOnEks(old, changes.after().spec().eks().orElseThrow()));
    }

    private void findOnEks(EksSpec old, EksSpec next) {
        String fixed = "EKS cannot move a cluster to another VPC. Build a new stack beside this one.";
        changes.ifChanged(
                Effect.REFUSED,
                "eks.vpc.id",
                old.vpc().map(EksSpec.Vpc::id),
                next.vpc().map(EksSpec.Vpc::id),
                fixed);
        changes.edit("Vpc", "eks")
                .ifPresent(
                        vpc -> vpc.tell("cidrBlock", "eks.cidr", Effect.REFUSED, "A new range is a new VPC. " + fixed));
        if (next.vpc().isPresent()) {
            changes.told(resource -> resource.parent().contains(":Network::"));
        }
        changes.ifChanged(
                Effect.REFUSED,
                "eks.zones",
                old.zones(),
                next.zones(),
                "EKS keeps the zones that a cluster was created in. Give a pool a zone of its own instead.");
        changes.edit("Cluster", "eks").ifPresent(cluster -> {
            boolean oneUp = EksSpec.minorOf(next.version()) == EksSpec.minorOf(old.version()) + 1;
            cluster.tell(
                    "version",
                    "eks.version",
                    oneUp ? Effect.HARMLESS : Effect.REFUSED,
                    oneUp
                            ? "The control plane is upgraded in place, and then the add-ons and each pool that names no `version`."
                            : "EKS goes up one minor version at a time, and never down.");
            cluster.tell(
                    "vpcConfig.endpointPublicAccess",
                    "eks.privateEndpoint",
                    Effect.HARMLESS,
                    "Its public endpoint is switched in place. Pulumi must be able to reach the cluster.");
            if (old.privateEndpoint() == next.privateEndpoint()) {
                cluster.tell("vpcConfig.publicAccessCidrs", "eks.allowedCidrs", Effect.HARMLESS, NEW_RANGES);
            }
            cluster.tell(
                    "accessConfig.bootstrapClusterCreatorAdminPermissions",
                    "eks.creatorIsAdmin",
                    Effect.HARMLESS,
                    "A cluster that exists is left as it is, and so is the access entry of its creator.");
            cluster.follows("vpcConfig.publicAccessCidrs", "vpcConfig.subnetIds", "vpcConfig.securityGroupIds");
        });
        changes.edit("SecurityGroup", "eks").ifPresent(endpoint -> {
            changes.ifChanged(Effect.HARMLESS, "eks.allowedCidrs", old.allowedCidrs(), next.allowedCidrs(), NEW_RANGES);
            endpoint.follows("ingress");
        });
        findAddonPins(old, next);
        findLoadBalancer(changes.before().spec().login(), changes.after().spec().login());
        changes.edit("aws", "eks")
                .ifPresent(provider -> provider.tell(
                        "defaultTags.tags", "eks.tags", Effect.HARMLESS, "All but the nodes are tagged in place."));
        if (next.vpc().isEmpty()) {
            changes.ifChanged(
                    Effect.HARMLESS,
                    "eks.s3Endpoint",
                    old.s3Endpoint(),
                    next.s3Endpoint(),
                    "Open connections to S3 are cut once, and S3 then sees another source address.");
            changes.told(resource -> resource.kind().equals("VpcEndpoint"));
        }
        String entries = "Access entries are added and removed.";
        changes.ifChanged(
                Effect.HARMLESS, "eks.admins", new TreeSet<>(old.admins()), new TreeSet<>(next.admins()), entries);
        changes.ifChanged(
                Effect.HARMLESS, "eks.viewers", new TreeSet<>(old.viewers()), new TreeSet<>(next.viewers()), entries);
        FOLLOWING.forEach(
                (kind, fields) -> changes.edits(resource -> resource.kind().equals(kind))
                        .forEach(edit -> edit.follows(fields.split(" "))));
        if (old.vpc().isPresent() && next.vpc().isPresent()) {
            changes.ifChanged(
                    Effect.HARMLESS,
                    "eks.vpc.subnets",
                    old.vpc().get().subnets(),
                    next.vpc().get().subnets(),
                    "The control plane moves in place. EFS is out of reach in that zone while its mount target moves.");
        }
    }

    private void findAddonPins(EksSpec old, EksSpec next) {
        Pair.of(old.addonVersions(), next.addonVersions())
                .filter(Pair::differs)
                .forEach(pin -> changes.ifChanged(
                        pin.after().isPresent() ? Effect.RESTARTS_DAEMONS : Effect.HARMLESS,
                        "eks.addonVersions." + pin.name(),
                        pin.before(),
                        pin.after(),
                        pin.after().isPresent()
                                ? "If it has another version now, EKS replaces the add-on's pods."
                                : "It keeps its version until the control plane is upgraded."));
    }

    private void findLoadBalancer(LoginSpec old, LoginSpec next) {
        if (!old.allowedCidrs().isEmpty() && !next.allowedCidrs().isEmpty()) {
            changes.ifChanged(
                    Effect.REFUSED,
                    "login.loadBalancer",
                    old.loadBalancer(),
                    next.loadBalancer(),
                    "AWS cannot change a load balancer's kind. Remove `login.allowedCidrs` in one update and put it back in the next, which gives SSH a new address.");
        }
    }
}
