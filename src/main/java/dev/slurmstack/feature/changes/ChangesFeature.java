package dev.slurmstack.feature.changes;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.toMap;

import dev.slurmstack.data.Durations;
import dev.slurmstack.data.Json;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.diff.Changes;
import dev.slurmstack.diff.Effect;
import dev.slurmstack.diff.Explains;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.plan.Bundle;
import dev.slurmstack.plan.Exports;
import dev.slurmstack.plan.Extras;
import dev.slurmstack.plan.Feature;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.NodeRights;
import dev.slurmstack.plan.Pool;
import dev.slurmstack.plan.Rbac;
import dev.slurmstack.plan.Site;
import dev.slurmstack.plan.SlurmPod;
import dev.slurmstack.plan.SlurmShare;
import dev.slurmstack.plan.WaitingJob;
import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.StackSpec;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Keeps a smaller pool, or new nodes for one, from ending a job. The keeper does the draining and the moving. */
public record ChangesFeature() implements Feature, Explains {
    private static final String SHRINK = "slurm-shrink";
    private static final String MOVE = "slurm-move";
    private static final int SHARE_AT_ONCE = 4;

    /** With no deadline, {@code up} gives up after this long, and ends nothing. */
    private static final Duration PATIENCE = Duration.ofHours(1);

    public record Keys(
            @Key(
                    value =
                            "Sets how long a change to a pool waits for running jobs, and how many workers it changes at once.",
                    orElse = "{}")
            ChangesSpec changes) {}

    @Override
    public Class<Keys> keys() {
        return Keys.class;
    }

    private static ChangesSpec of(StackSpec spec) {
        return spec.keys(Keys.class).changes();
    }

    @Override
    public void addToSlurm(Site site, SlurmShare slurm) {
        ChangesSpec spec = of(site.spec());
        spec.deadline().ifPresent(deadline -> slurm.wanted().put("deadline", deadline.toSeconds()));
        site.workers()
                .forEach(pool -> slurm.wantedOf(pool)
                        .put(
                                "atOnce",
                                spec.atOnce().orElse(Math.max(1, pool.nodes().size() / SHARE_AT_ONCE))));
        slurm.keeperMay().add(Rbac.rule("", "configmaps", "get", Names.NODE_GROUPS));
        if (site.spec().eks().isPresent()) {
            slurm.keeperMayEndNodes();
        }
    }

    @Override
    public Extras addToPod(Site site, SlurmPod pod) {
        return of(site.spec())
                .atOnce()
                .map(most -> Extras.values(Json.nest("updateStrategy.rollingUpdate", obj("maxUnavailable", most))))
                .orElse(Extras.NONE)
                .onlyIf(pod.kind() == SlurmPod.Kind.WORKER);
    }

    @Override
    public Stream<Bundle> bundles(Site site) {
        if (site.spec().eks().isEmpty() || site.workers().isEmpty()) {
            return Stream.empty();
        }
        return Stream.of(
                new Bundle(
                        "NodeRights",
                        "node-rights",
                        "changes.rights",
                        Bundle.Phase.SERVICES,
                        scope -> NodeRights.declare(
                                scope,
                                site,
                                site.namespace(),
                                List.of(Names.KEEPER, SHRINK),
                                List.of(
                                        "autoscaling:DescribeAutoScalingGroups",
                                        "autoscaling:DescribeAutoScalingInstances"),
                                List.of(
                                        "autoscaling:SetDesiredCapacity",
                                        "autoscaling:TerminateInstanceInAutoScalingGroup"))),
                new Bundle(
                        "Shrink",
                        "drain",
                        "changes.shrink",
                        Bundle.Phase.AFTER_SLURM,
                        scope -> declareShrink(site, scope)),
                new Bundle("Move", "move", "changes.move", Bundle.Phase.MOVE, scope -> declareMove(site, scope)));
    }

    private static void declareShrink(Site site, Scope scope) {
        Map<String, Integer> sizes = site.workers().stream()
                .filter(pool -> pool.comesLast() && !pool.scales())
                .collect(toMap(Pool::name, pool -> pool.nodes().size()));
        allow(site, scope, SHRINK, "get list patch");
        new WaitingJob(
                        SHRINK,
                        "shrink",
                        patience(site, 1),
                        Map.of("SIZES", Json.merge(arr(sizes).path(0)).toString()))
                .declare(scope, site, true);
    }

    /** The ConfigMap changes only once a new group has its nodes, and so starts the move. */
    private static void declareMove(Site site, Scope scope) {
        String groups = obj(
                        "names",
                                site.workers().stream()
                                        .collect(toMap(
                                                Pool::name, pool -> scope.imported(Exports.NODE_GROUP + pool.name()))),
                        "sizes",
                                site.workers().stream()
                                        .collect(toMap(
                                                Pool::name, pool -> pool.nodes().size())))
                .toString();
        scope.object(
                "groups", KubeObject.configMap(site.namespace(), Names.NODE_GROUPS, Map.of("groups.json", groups)));
        allow(site, scope, MOVE, "list");
        new WaitingJob(MOVE, "moved", patience(site, SHARE_AT_ONCE), Map.of("GROUPS", groups))
                .declare(scope, site, false);
    }

    private static void allow(Site site, Scope scope, String account, String onNodes) {
        Rbac access = new Rbac(scope, site.namespace(), account).declared("account");
        access.mayInNamespace(
                "pods",
                Rbac.rule("", "pods", "list"),
                Rbac.rule("", "configmaps", "get", Names.NODE_GROUPS, Names.LEDGER));
        access.mayInCluster("nodes", Rbac.rule("", "nodes", onNodes));
    }

    private static Duration patience(Site site, int rounds) {
        return PATIENCE.plus(of(site.spec()).deadline().orElse(Duration.ZERO).multipliedBy(rounds));
    }

    @Override
    public void explain(Changes changes) {
        ChangesSpec old = of(changes.before().spec());
        ChangesSpec next = of(changes.after().spec());
        changes.told(resource -> resource.about().startsWith("changes."));
        boolean sooner = next.deadline()
                .filter(limit ->
                        old.deadline().map(was -> limit.compareTo(was) < 0).orElse(true))
                .isPresent();
        changes.ifChanged(
                sooner ? Effect.ENDS_JOBS : Effect.HARMLESS,
                "changes.deadline",
                old.deadline().map(Durations::text),
                next.deadline().map(Durations::text),
                sooner
                        ? "A job that holds up this or any later change for that long is requeued or cancelled."
                        : "Changes wait longer for jobs.");
        changes.ifChanged(
                Effect.HARMLESS, "changes.atOnce", old.atOnce(), next.atOnce(), "It holds for the changes to come.");
    }
}
