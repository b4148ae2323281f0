package dev.slurmstack.diff;

import dev.slurmstack.data.Words;
import dev.slurmstack.eks.ManagedNodes;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.plan.NodeGroupPlan;
import dev.slurmstack.plan.Pool;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Changes to the nodes themselves. What runs on them is for {@link ObjectChanges}. */
record PoolChanges(Side before, Side after, Changes changes) {
    void find() {
        Pair.of(before.pools(), after.pools()).forEach(pair -> {
            String key = "pools." + pair.name();
            if (pair.before().isEmpty()) {
                changes.add(
                        Effect.HARMLESS,
                        key,
                        "is added, with " + nodes(pair.either()),
                        "No other pool's nodes are touched.");
            } else if (pair.after().isEmpty()) {
                removed(key, pair.either());
            } else {
                Pool old = pair.before().get();
                Pool next = pair.after().get();
                resized(key, old, next);
                if (old.group().isPresent()) {
                    Edit group = changes.edit("NodeGroup", key).orElseThrow();
                    replaced(key, old, next, group);
                    relabelled(key, old, next, group);
                }
            }
        });
    }

    private static String nodes(Pool pool) {
        return (pool.scales() ? "up to " : "") + Words.count(pool.nodes().size(), "node");
    }

    private void removed(String key, Pool pool) {
        String what = "is removed, with " + nodes(pool);
        if (pool.nodes().size() == 0) {
            changes.addForAll(Effect.HARMLESS, key, what, "It is empty.");
        } else if (pool.isWorker()) {
            changes.addForAll(
                    Effect.ENDS_JOBS,
                    key,
                    what,
                    "Its workers and its partition are deleted, and nothing waits for their jobs. To wait, first set its size to 0 and run `pulumi up`.");
        } else {
            changes.addForAll(Effect.RESTARTS_DAEMONS, key, what, "Its services start again on other nodes.");
        }
    }

    private void resized(String key, Pool old, Pool next) {
        int from = old.nodes().size();
        int to = next.nodes().size();
        String what = "size " + Change.fromTo(old.spec().range(), next.spec().range());
        if (!old.scales() && next.scales() && from > 0) {
            changes.add(
                    Effect.RESTARTS_DAEMONS,
                    key,
                    what,
                    "Its idle workers are stopped, and return as the queue or `min` asks. Busy ones keep their jobs.");
        } else if (to == from && old.nodes().least() != next.nodes().least()) {
            changes.add(Effect.HARMLESS, key, what, "Only workers that have no job are removed.");
        } else if (to > from) {
            changes.add(Effect.HARMLESS, key, what, "Nodes are added, and those that run are not touched.");
        } else if (to < from && old.group().isEmpty()) {
            changes.add(
                    old.isWorker() ? Effect.RESTARTS_DAEMONS : Effect.HARMLESS,
                    key,
                    what,
                    old.isWorker()
                            ? "The operator drains the workers that go, and stops each when its jobs have ended. The nodes are not ours, and stay."
                            : "The nodes are not ours, and stay.");
        } else if (to < from && (next.comesLast() || next.scales())) {
            changes.add(
                    Effect.RESTARTS_DAEMONS,
                    key,
                    what,
                    "The operator drains the workers that go, idle ones first. Each node is ended once it has no job.");
        } else if (to < from) {
            changes.add(
                    old.isWorker() ? Effect.ENDS_JOBS : Effect.RESTARTS_DAEMONS,
                    key,
                    what,
                    "EKS chooses which " + Words.count(from - to, "node")
                            + " to end, and ignores disruption budgets when a group shrinks."
                            + (old.isWorker()
                                    ? " We can drain first only where the services have a system pool of their own. Add one, run `pulumi up`, and then shrink."
                                    : ""));
        }
    }

    /** Whatever changes in the launch template makes a new version of it, to which EKS moves the nodes. */
    private void replaced(String key, Pool old, Pool next, Edit edit) {
        NodeGroupPlan group = next.group().orElseThrow();
        if (group.amiRelease().isEmpty()) {
            edit.tell(
                    "releaseVersion",
                    key + ".amiRelease",
                    Effect.HARMLESS,
                    "The nodes keep the release that they have.");
        }
        Edit template = changes.edit("LaunchTemplate", key).orElseThrow();
        List<String> forcing = edit.describe(ManagedNodes.REPLACING);
        if (!forcing.isEmpty() && group.needsPlacementGroup()) {
            // Our own follows the zone and the type, which the line names already.
            template.skip(List.of("placement"));
        }
        List<String> inTemplate = template.describe(template.rest());
        List<String> rolling = Stream.concat(edit.describe(ManagedNodes.ROLLING).stream(), inTemplate.stream())
                .toList();
        if (forcing.isEmpty() && rolling.isEmpty()) {
            return;
        }
        String what = String.join(
                "; ",
                Stream.concat(forcing.stream(), rolling.stream()).distinct().toList());
        if (old.nodes().size() == 0) {
            changes.add(Effect.HARMLESS, key, what, "The pool has no node to replace.");
            return;
        }
        Instant now = Instant.now();
        if (old.spec().capacity().hasEnded(now)) {
            changes.add(
                    Effect.HARMLESS,
                    key,
                    what,
                    "Its Capacity Block has ended, so the pool has no node to replace."
                            + (isProtected(before, old)
                                    ? " If `protect` refuses this, run `pulumi up` once without the edit."
                                    : ""));
            return;
        }
        if (group.capacity().liesAhead(now) && !old.spec().capacity().liesAhead(now)) {
            changes.add(
                    Effect.REFUSED,
                    key,
                    what,
                    "The new block has not started, so the workers that run now have nowhere to move. Add a second pool for it, or make this edit once it has started.");
            return;
        }
        // Pulumi refuses to replace what is protected both before and after.
        boolean refused = isProtected(before, old) && isProtected(after, next);
        boolean anew =
                !forcing.isEmpty() || group.isReserved() || group.amiRelease().isPresent() && !inTemplate.isEmpty();
        changes.add(refused ? Effect.REFUSED : Effect.REPLACES_NODES, key, what, how(old, group, anew, refused));
    }

    private static boolean isProtected(Side side, Pool pool) {
        return side.spec().protect()
                && pool.isWorker()
                && pool.nodes().size() > 0
                && pool.group().orElseThrow().isReserved();
    }

    /** @param anew whether even a system pool gets a new group */
    private static String how(Pool old, NodeGroupPlan group, boolean anew, boolean refused) {
        if (group.isReserved()
                && group.capacity().target().equals(old.spec().capacity().target())) {
            return "Reserved capacity has no room for both, so the group is deleted with its " + nodes(old)
                    + " before the new one is made. "
                    + (old.isWorker()
                            ? "Jobs on them end, and `protect` refuses that. First set the pool's size to 0 and run `pulumi up`, which waits for them. Then make this change, and set the size back."
                            : "The services on them restart.");
        } else if (old.isWorker()) {
            return (refused
                            ? "`protect` refuses to replace a reserved pool. Allow it once with `pulumi state unprotect` on its NodeGroup. "
                            : "")
                    + "A new group is made beside the " + nodes(old)
                    + ". Workers move to it a few at a time, idle ones first, each when its jobs have ended. Until then both nodes are billed."
                    + (group.isReserved() && old.group().orElseThrow().isReserved()
                            ? " To take back a move that failed, first set the size to 0, or its jobs may end."
                            : "");
        }
        return (anew
                        ? "A new group is made, and then the old one is deleted with its " + nodes(old) + "."
                        : "EKS starts extra nodes, cordons all the old ones, and replaces the group's " + nodes(old)
                                + " a third at a time. It fails the update if a drain takes 15 minutes.")
                + " The services on them restart.";
    }

    private void relabelled(String key, Pool old, Pool next, Edit edit) {
        edit.follows("scalingConfig.desiredSize", "scalingConfig.maxSize", "labels", "taints", "tags");
        String inPlace = "EKS changes them on the running nodes.";
        changes.ifChanged(
                Effect.HARMLESS,
                key + ".labels",
                old.spec().labels(),
                next.spec().labels(),
                inPlace);
        boolean evicts = old.nodes().size() > 0
                && next.spec().taints().stream()
                        .anyMatch(taint -> taint.effect().equals(Taint.NO_EXECUTE)
                                && !old.spec().taints().contains(taint));
        changes.ifChanged(
                !evicts ? Effect.HARMLESS : old.isWorker() ? Effect.ENDS_JOBS : Effect.RESTARTS_DAEMONS,
                key + ".taints",
                taints(old),
                taints(next),
                evicts
                        ? "A new NoExecute taint evicts the pods that run there now, whatever their disruption budget."
                        : inPlace);
        if (old.isWorker() != next.isWorker()) {
            changes.add(
                    Effect.HARMLESS,
                    key + ".role",
                    next.isWorker() ? "system → worker" : "worker → system",
                    "EKS relabels the running nodes.");
        }
    }

    private static List<String> taints(Pool pool) {
        return pool.spec().taints().stream().map(Taint::toString).sorted().toList();
    }
}
