package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.Json;
import dev.slurmstack.eks.Cidr;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.spec.LoginSpec;
import dev.slurmstack.spec.StackSpec;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The values of the stock {@code slurm} chart. */
record SlurmValues(Site site) {
    Release release() {
        Release given = withRawValues();
        return new Release(
                given.name(),
                given.namespace(),
                given.chart(),
                LoadMarker.added(new PodWiring(site).added(given.values())));
    }

    private String image(Role role) {
        return Images.of(site, role.kind(), role.spec());
    }

    private ObjectNode helper(Role role) {
        return obj("image", Images.values(image(role)), "resources", Requests.HELPER.asRequests());
    }

    private Release withRawValues() {
        StackSpec spec = site.spec();
        var settings = new SlurmSettings(site);
        var partitions = new Partitions(site);
        Map<String, ObjectNode> nodeSets = new TreeMap<>();
        site.workers().forEach(pool -> nodeSets.put(pool.name(), nodeSet(pool, partitions)));
        return site.release(
                Names.SLURM_RELEASE,
                site.namespace(),
                Pins.SLURM,
                obj(
                        "clusterName", spec.name(),
                        "slurmKey",
                                obj(
                                        "create",
                                        false,
                                        "secretRef",
                                        obj("name", Names.SLURM_KEY_SECRET, "key", Names.SLURM_KEY)),
                        "jwtKey",
                                obj(
                                        "create",
                                        false,
                                        "secretRef",
                                        obj("name", Names.JWT_KEY_SECRET, "key", Names.JWT_KEY)),
                        "configFiles", settings.files(),
                        "prologScripts", settings.prologs(),
                        "epilogScripts", settings.epilogs(),
                        "sssd", UsersPlan.sssd(site).map(secret -> obj("secretRef", secret)),
                        "controller", controller(settings),
                        "restapi", service(Role.restApi(site), Requests.REST_API, obj()),
                        "accounting",
                                AccountingPlan.of(site)
                                        .map(accounting -> service(
                                                Role.accounting(accounting.spec()),
                                                Requests.ACCOUNTING,
                                                accounting.values())),
                        "loginsets", obj(Names.LOGIN_SET, login()),
                        "nodesets", nodeSets));
    }

    private ObjectNode service(Role role, Resources usual, ObjectNode own) {
        return role.values(image(role), Requests.resources(usual, role.spec()), site.placementOf(role.spec()), own);
    }

    private ObjectNode controller(SlurmSettings settings) {
        Role role = Role.controller(site);
        return service(
                role,
                Requests.CONTROLLER,
                obj(
                        // Without this, an edit to a file such as gres.conf neither restarts nor reconfigures
                        // slurmctld.
                        "inplaceReconfigure", true,
                        "reconfigure", helper(role),
                        "logfile", helper(role),
                        "persistence", obj("existingClaim", Names.STATE_CLAIM),
                        "extraConf", settings.extraConf(),
                        "metrics", Json.when(site.spec().metrics(), obj("enabled", true))));
    }

    private ObjectNode login() {
        LoginSpec login = site.spec().login();
        return service(
                Role.login(site),
                Requests.LOGIN,
                Json.merge(
                        UsersPlan.sshd(site),
                        obj(
                                "initconf", helper(Role.login(site)),
                                "service", loginService(login.allowedCidrs()),
                                "replicas", Json.when(login.replicas() != 1, login.replicas()),
                                // Enroot needs it to import an image.
                                "login",
                                        Json.when(
                                                site.spec().pyxis(),
                                                obj("securityContext", obj("privileged", true))))));
    }

    /** The chart's default is a LoadBalancer that is open to the world. */
    private ObjectNode loginService(List<Cidr> allowed) {
        if (allowed.isEmpty()) {
            return obj("spec", obj("type", "ClusterIP"));
        }
        // By default AWS cuts an SSH session that is idle for a minute.
        ObjectNode onAws = obj(
                "annotations",
                obj(
                        "service.beta.kubernetes.io/aws-load-balancer-connection-idle-timeout",
                        "3600",
                        "service.beta.kubernetes.io/aws-load-balancer-additional-resource-tags",
                        Labels.describe(site.tags())));
        return obj(
                "metadata",
                Json.when(site.spec().eks().isPresent(), onAws),
                "spec",
                obj("type", "LoadBalancer", "loadBalancerSourceRanges", allowed));
    }

    private ObjectNode nodeSet(Pool pool, Partitions partitions) {
        Role role = Role.worker(site, pool);
        Placement given = role.spec().placement().toPlacement();
        Map<String, String> selector = new TreeMap<>(given.nodeSelector());
        selector.putAll(pool.selector());
        Placement placement = new Placement(Pool.tolerationsFor(List.of(pool)), selector, given.affinity())
                .tolerating(given.tolerations());
        return Json.merge(
                obj("replicas", pool.nodes().size()),
                role.values(
                        image(role),
                        WorkerSize.of(site, pool).toResources(),
                        placement,
                        obj(
                                "logfile", helper(role),
                                "extraConf",
                                        pool.accelerator()
                                                .map(devices -> "Gres="
                                                        + devices.vendor().gres() + ":" + devices.count()),
                                "partition", obj("enabled", true, "config", partitions.settingsOf(pool.name())))));
    }
}
