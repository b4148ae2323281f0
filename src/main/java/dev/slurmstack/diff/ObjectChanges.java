package dev.slurmstack.diff;

import static dev.slurmstack.data.Json.obj;

import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.plan.Names;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.Origin;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Changes to what is sent to Kubernetes: our own objects, and those that the releases render. */
record ObjectChanges(Side before, Side after, Changes changes) {
    private static final String RELEASE = "release ";

    void find() {

        Pair.of(objects(before), objects(after)).filter(this::needsALine).forEach(pair -> {
            KubeObject object = pair.either().object();
            if (pair.before().isEmpty()) {
                changes.add(Effect.HARMLESS, object.ref(), "is added", "Nothing that runs is touched.");
            } else if (pair.after().isEmpty()) {
                Optional.of(ObjectEffects.ofRemoving(object))
                        .filter(change -> change.effect() != Effect.HARMLESS
                                || releaseOf(pair.either())
                                        .map(after.releases()::containsKey)
                                        .orElse(true))
                        .ifPresent(changes::add);
            } else {
                ObjectEffects.ofChanging(
                        pair.before().get().object(),
                        object,
                        releaseOf(pair.either()).isPresent(),
                        followsItsPool(pair),
                        changes);
            }
        });
    }

    /** Slinky's custom resources stand for all that the operator makes of them. A Job runs anew, and is no change. */
    private Map<String, Item> objects(Side side) {
        Set<String> ofSlurm = side.slurm().stream()
                .flatMap(cluster -> cluster.files().values().stream())
                .map(file -> file.holder().object())
                .filter(holder -> holder.kind().equals("ConfigMap"))
                .map(KubeObject::id)
                .collect(Collectors.toSet());
        Map<String, Item> objects = new HashMap<>(Pair.index(
                side.model().items().stream()
                        .map(item -> item.madeFrom()
                                .map(resource -> new Item(atItsLargest(resource, item), item.origin()))
                                .orElse(item))
                        .filter(item -> item.origin().source() != Origin.Source.DECLARED),
                item -> item.object().id()));
        // Our own as they are declared, since the model knows neither their secrets nor what AWS will choose.
        side.declared()
                .values()
                .forEach(resource -> resource.object()
                        .ifPresent(object -> objects.compute(
                                object.id(),
                                (id, seen) -> changes.isTold(resource) ? null : new Item(object, Origin.PLAIN))));
        // The last only repeats users, partitions and settings, which have lines of their own.
        objects.values()
                .removeIf(item -> item.object().kind().equals("Job")
                        || ofSlurm.contains(item.object().id())
                        || item.object().ref().equals("ConfigMap/" + Names.WANTED));
        return objects;
    }

    /** A NodeSet that scales is declared with no replica. */
    private static KubeObject atItsLargest(KubeObject resource, Item made) {
        return made.object().kind().equals("NodeSet")
                ? resource.with(obj("spec", obj("replicas", made.object().spec().path("replicas"))))
                : resource;
    }

    private boolean needsALine(Pair<Item> pair) {
        Optional<String> release = releaseOf(pair.either());
        // Helm does not render an unchanged release again, so what a chart draws at random stays as it is.
        boolean unchanged = release.filter(name -> Objects.equals(
                        before.releases().get(name), after.releases().get(name)))
                .isPresent();
        boolean allNew = pair.before().isEmpty()
                && release.filter(name -> !before.releases().containsKey(name)).isPresent();
        boolean withItsPool = (pair.before().isEmpty() || pair.after().isEmpty()) && followsItsPool(pair);
        return !unchanged
                && !allNew
                && !withItsPool
                && !(reachesNoNode(before, pair.name()) && reachesNoNode(after, pair.name()));
    }

    /** As the NVIDIA plugin's MPS daemon, which waits for a label that no node has. */
    private static boolean reachesNoNode(Side side, String id) {
        return side.spec().eks().isPresent()
                && side.model().workloads().stream()
                        .anyMatch(workload -> workload.isDaemon()
                                && workload.item().object().id().equals(id)
                                && side.model().nodes().stream().noneMatch(workload.pod()::selects));
    }

    /** Whether it is a NodeSet whose coming, going and size {@link PoolChanges} has told already. */
    private boolean followsItsPool(Pair<Item> pair) {
        String pool = pair.either().origin().stackKey().replaceFirst("^pools\\.", "");
        return pair.either().object().kind().equals("NodeSet")
                && hasSizeOf(pair.before(), before, pool)
                && hasSizeOf(pair.after(), after, pool);
    }

    private static boolean hasSizeOf(Optional<Item> nodeSet, Side side, String pool) {
        return nodeSet.map(item -> ObjectEffects.replicas(item.object()))
                .equals(Optional.ofNullable(side.pools().get(pool))
                        .map(found -> found.nodes().size()));
    }

    private static Optional<String> releaseOf(Item item) {
        return Optional.of(item.origin().owner())
                .filter(owner -> owner.startsWith(RELEASE))
                .map(owner -> owner.substring(RELEASE.length()));
    }
}
