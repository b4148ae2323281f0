package dev.slurmstack.diff;

import dev.slurmstack.data.Words;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.plan.EksPlan;
import dev.slurmstack.plan.NodeGroupPlan;
import dev.slurmstack.plan.Pool;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
                    replaced(key, old, next);
                    relabelled(key, old, next);
                }
            }
        });
    }

    private static String nodes(Pool pool) {
        return Words.count(pool.nodes().size(), "node");
    }

    private void removed(String key, Pool pool) {
        String what = "is removed, with " + nodes(pool);
        if (pool.nodes().size() == 0) {
            changes.add(Effect.HARMLESS, key, what, "It is empty.");
        } else if (pool.isWorker()) {
            changes.add(
                    Effect.ENDS_JOBS,
                    key,
                    what,
                    "Its workers and its partition are deleted, and nothing waits for their jobs.");
        } else {
            changes.add(Effect.RESTARTS_DAEMONS, key, what, "Its services start again on other nodes.");
        }
    }

    private void resized(String key, Pool old, Pool next) {
        int from = old.nodes().size();
        int to = next.nodes().size();
        String what = "size " + Change.fromTo(from, to);
        if (to > from) {
            changes.add(Effect.HARMLESS, key, what, "Nodes are added, and those that run are not touched.");
        } else if (to < from && old.group().isEmpty()) {
            changes.add(
                    old.isWorker() ? Effect.RESTARTS_DAEMONS : Effect.HARMLESS,
                    key,
                    what,
                    old.isWorker()
                            ? "The operator drains the workers that go, and stops each when its jobs have ended. The nodes are not ours, and stay."
                            : "The nodes are not ours, and stay.");
        } else if (to < from) {
            changes.add(
                    old.isWorker() ? Effect.ENDS_JOBS : Effect.RESTARTS_DAEMONS,
                    key,
                    what,
                    "EKS chooses which " + Words.count(from - to, "node")
                            + " to end, and ignores disruption budgets when a group shrinks.");
        }
    }

    private void replaced(String key, Pool old, Pool next) {
        NodeGroupPlan group = next.group().orElseThrow();
        List<String> forcing = differences(forcing(before, old), forcing(after, next));
        List<String> rolling = new ArrayList<>(differences(rolling(before, old), rolling(after, next)));
        Optional<String> release = old.group().orElseThrow().amiRelease();
        if (group.amiRelease().isPresent() && !group.amiRelease().equals(release)) {
            rolling.add("AMI release "
                    + Change.fromTo(
                            release.orElse("unpinned"), group.amiRelease().get()));
        } else {
            changes.ifChanged(
                    Effect.HARMLESS,
                    key + ".amiRelease",
                    release,
                    group.amiRelease(),
                    "The nodes keep the release that they have.");
        }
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
        String how = group.isReserved()
                ? "Reserved capacity has no room for both, so the group is deleted with its " + nodes(old)
                        + " before the new one is made."
                : forcing.isEmpty()
                        ? "EKS replaces the group's " + nodes(old)
                                + ", a third at a time, and fails the update if a drain takes 15 minutes."
                        : "EKS cannot change this in a node group, so a new one is made and the old is deleted with its "
                                + nodes(old) + ".";
        changes.add(
                Effect.REPLACES_NODES,
                key,
                what,
                how + (old.isWorker() ? " Jobs on them end." : " The services on them restart."));
    }

    /** What goes into the inputs of {@link ManagedNodes#REPLACING}. */
    private static Map<String, String> forcing(Side side, Pool pool) {
        NodeGroupPlan group = pool.group().orElseThrow();
        return Map.of(
                "AMI type", group.type().amiType(),
                "capacity type", group.capacityType(),
                "instance type", group.type().name(),
                "subnets",
                        String.join(
                                ", ", group.subnets().stream().map(side::subnet).toList()));
    }

    /** What goes into the launch template, and the version. */
    private static Map<String, String> rolling(Side side, Pool pool) {
        NodeGroupPlan group = pool.group().orElseThrow();
        EksPlan eks = side.plan().eks().orElseThrow();
        return Map.of(
                "Kubernetes", eks.version(),
                "tags", "{" + Labels.describe(side.spec().eks().orElseThrow().tags()) + "}",
                "disk", group.diskGi() + "Gi",
                "EFA", Boolean.toString(group.hasEfa()),
                "reservation", Changes.shown(group.capacity().target()),
                "placement group", Changes.shown(group.capacity().placementGroup()),
                "local scratch", Boolean.toString(group.localScratch()));
    }

    private static List<String> differences(Map<String, String> old, Map<String, String> next) {
        return Pair.of(old, next)
                .filter(Pair::differs)
                .map(pair -> pair.name() + " " + Change.fromTo(pair.before().orElseThrow(), pair.either()))
                .toList();
    }

    private void relabelled(String key, Pool old, Pool next) {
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
