package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.Json;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.spec.LoginSpec;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The Slurm release on the stock chart, with its keys, its state and its keeper. It knows no feature by name. */
record SlurmRelease(Site site) {
    private static final int KEY_BYTES = 1024;
    private static final SecretUse SLURM_KEY = new SecretUse(Names.SLURM_KEY_SECRET, Names.SLURM_KEY);
    private static final SecretUse JWT_KEY = new SecretUse(Names.JWT_KEY_SECRET, Names.JWT_KEY);

    void declare(Scope scope) {
        Scope guarded = scope.protectedIf(site.spec().protect());
        String key = SLURM_KEY.declareKept(guarded, "auth-key", site.namespace(), KEY_BYTES, false);
        JoinPlan.of(site).ifPresent(join -> join.export(scope, key));
        JWT_KEY.declareKept(guarded, "jwt-key", site.namespace(), KEY_BYTES, false);
        // Ours rather than the operator's, so that Pulumi can protect it and `destroy` removes it.
        guarded.object("controller-state", site.claim(Names.STATE_CLAIM, "10Gi", "ReadWriteOnce"));
        SlurmPod.all(site)
                .forEach(daemon ->
                        daemon.extraValues().declareScripts(scope, "init-" + daemon.name(), site.namespace()));
        SlurmShare share = SlurmShare.of(site);
        Release given =
                site.release(Names.SLURM_RELEASE, site.namespace(), Pins.SLURM, Exports.filledIn(values(share), scope));
        var release = new Release(
                given.name(),
                given.namespace(),
                given.chart(),
                LoadMarker.added(new PodWiring(site, share).added(given.values())));
        new KeeperPlan(site, share, release).declare(scope);
        UpgradePlan.declare(scope, site, release);
        scope.then().release("release", release, false);
    }

    private ObjectNode values(SlurmShare share) {
        var settings = new SlurmSettings(site, share);
        var partitions = new Partitions(site);
        ObjectNode own = obj(
                "clusterName",
                site.spec().name(),
                "slurmKey",
                obj("create", false, "secretRef", SLURM_KEY),
                "jwtKey",
                obj("create", false, "secretRef", JWT_KEY),
                "configFiles",
                settings.files(),
                "prologScripts",
                settings.prologs(),
                "epilogScripts",
                settings.epilogs(),
                "controller",
                controller(settings),
                "restapi",
                SlurmPod.restApi(site).values(site, Requests.REST_API, obj()),
                "loginsets",
                obj(Names.LOGIN_SET, login()),
                "nodesets",
                site.workers().stream().collect(toMap(Pool::name, pool -> nodeSet(pool, partitions))));
        return Json.overlay(own, share.values());
    }

    private ObjectNode controller(SlurmSettings settings) {
        SlurmPod daemon = SlurmPod.controller(site);
        ObjectNode own = obj(
                "reconfigure", daemon.helper(),
                "logfile", daemon.helper(),
                "persistence", obj("existingClaim", Names.STATE_CLAIM),
                "extraConf", settings.extraConf(),
                "metrics", Json.when(site.spec().metrics(), obj("enabled", true)));
        // Without this, an edit to a file such as gres.conf neither restarts nor reconfigures slurmctld.
        return daemon.values(site, Requests.CONTROLLER, own.put("inplaceReconfigure", true));
    }

    private ObjectNode login() {
        LoginSpec login = site.spec().login();
        SlurmPod daemon = SlurmPod.login(site);
        ObjectNode own = obj(
                "initconf", daemon.helper(),
                "service", new LoginService(site).values(),
                "replicas", Json.when(login.replicas() != 1, login.replicas()));
        return daemon.values(site, Requests.LOGIN, own);
    }

    private ObjectNode nodeSet(Pool pool, Partitions partitions) {
        SlurmPod daemon = SlurmPod.worker(site, pool);
        Placement given = daemon.keys().placement().toPlacement();
        Map<String, String> selector = new TreeMap<>(given.nodeSelector());
        selector.putAll(pool.selector());
        Placement placement = new Placement(Pool.tolerationsFor(List.of(pool)), selector, given.affinity())
                .tolerating(given.tolerations());
        ObjectNode own = obj(
                // Helm patches only what its values change, so a constant leaves the scaler's number alone.
                "replicas",
                pool.scales() ? 0 : pool.nodes().size(),
                // No budget holds back AWS. An eviction requeues the job at once, where a dead node would take minutes.
                "workloadDisruptionProtection",
                Json.when(pool.spec().capacity().spot(), false),
                "logfile",
                daemon.helper(),
                "extraConf",
                pool.accelerator().map(devices -> "Gres=" + devices.vendor().gres() + ":" + devices.count()),
                "partition",
                obj("enabled", true, "config", partitions.settingsOf(pool.name())));
        return daemon.values(WorkerSize.of(site, pool).toResources(), placement, own);
    }
}
