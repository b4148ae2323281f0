package dev.slurmstack.diff;

import dev.slurmstack.plan.EksPlan;
import dev.slurmstack.spec.EksSpec;
import dev.slurmstack.spec.StackSpec;
import java.util.TreeSet;

/** Changes to the cluster as a whole. */
record ClusterChanges(Side before, Side after, Changes changes) {
    private static final String ANEW =
            "Another cluster is built, and this one is deleted with its queue, its file systems and its database.";

    /** Those after which it is another Slurm cluster. */
    void findMove() {
        StackSpec old = before.spec();
        StackSpec next = after.spec();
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
                    before.plan().namespace(),
                    after.plan().namespace(),
                    "Slurm is installed in the new namespace and deleted from the old, with its queue and its database.");
        }
    }

    private static String kind(StackSpec spec) {
        return spec.eks().isPresent() ? "eks" : "existing";
    }

    private void rebuilt(String key, String old, String next) {
        moved(key, old, next, ANEW);
        if (before.spec().eks().isPresent()) {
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
                before.spec().protect(),
                after.spec().protect(),
                after.spec().protect()
                        ? "Pulumi will refuse to delete what holds data."
                        : "After this update, Pulumi will delete what holds data if a change asks for that.");
        before.spec().eks().ifPresent(old -> findOnEks(old, after.spec().eks().orElseThrow()));
    }

    private void findOnEks(EksSpec old, EksSpec next) {
        String fixed = "EKS cannot move a cluster to another VPC. Build a new stack beside this one.";
        changes.ifChanged(
                Effect.REFUSED,
                "eks.vpc.id",
                old.vpc().map(EksSpec.Vpc::id),
                next.vpc().map(EksSpec.Vpc::id),
                fixed);
        if (old.vpc().isEmpty() && next.vpc().isEmpty()) {
            changes.ifChanged(
                    Effect.REFUSED, "eks.cidr", old.cidr(), next.cidr(), "A new range is a new VPC. " + fixed);
        }
        changes.ifChanged(
                Effect.REFUSED,
                "eks.zones",
                old.zones(),
                next.zones(),
                "EKS keeps the zones that a cluster was created in. Give a pool a zone of its own instead.");
        int step = minor(next) - minor(old);
        changes.ifChanged(
                step == 1 ? Effect.HARMLESS : Effect.REFUSED,
                "eks.version",
                old.version(),
                next.version(),
                step == 1
                        ? "The control plane is upgraded in place, and then each pool."
                        : "EKS goes up one minor version at a time, and never down.");
        String inPlace = "It is updated in place.";
        EksPlan.Access was = before.plan().eks().orElseThrow().access();
        EksPlan.Access is = after.plan().eks().orElseThrow().access();
        String entries = "Access entries are added and removed.";
        changes.ifChanged(
                Effect.HARMLESS, "eks.admins", new TreeSet<>(old.admins()), new TreeSet<>(next.admins()), entries);
        changes.ifChanged(
                Effect.HARMLESS, "eks.viewers", new TreeSet<>(old.viewers()), new TreeSet<>(next.viewers()), entries);
        changes.ifChanged(
                Effect.HARMLESS,
                "eks.allowedCidrs",
                was.allowedCidrs(),
                is.allowedCidrs(),
                inPlace + " Pulumi must run inside the new ranges.");
        changes.ifChanged(
                Effect.HARMLESS,
                "eks.privateEndpoint",
                was.privateEndpoint(),
                is.privateEndpoint(),
                inPlace + " Pulumi must be able to reach the endpoint.");
        changes.ifChanged(
                Effect.HARMLESS, "eks.tags", old.tags(), next.tags(), "All but the nodes are tagged in place.");
        if (old.vpc().isPresent() && next.vpc().isPresent()) {
            changes.ifChanged(
                    Effect.HARMLESS,
                    "eks.vpc.subnets",
                    old.vpc().get().subnets(),
                    next.vpc().get().subnets(),
                    "The control plane moves in place. EFS is out of reach in that zone while its mount target moves.");
        }
    }

    private static int minor(EksSpec eks) {
        return Integer.parseInt(eks.version().substring(eks.version().indexOf('.') + 1));
    }
}
