package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Release;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.Json;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.spec.StackSpec;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpecBuilder;
import io.fabric8.kubernetes.api.model.ProbeBuilder;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The keeper, which brings Slurm's own state to what the stack says: node records, drains and associations. It runs all
 * the time, because a busy worker takes a change days after {@code up} has ended.
 */
record KeeperPlan(Site site, SlurmShare share, Release slurm) {

    /** It is the first pod to pull a stock Slurm image, and only the pull can make it slow. */
    private static final Duration TIMEOUT = Duration.ofMinutes(8);

    void declare(Scope scope) {
        scope.object("tools", PythonCode.configMap(site));
        scope.object(
                "wanted",
                KubeObject.configMap(
                        site.namespace(),
                        Names.WANTED,
                        Map.of("wanted.json", Json.canonical(wanted()).toString())));
        Rbac access = new Rbac(scope, site.namespace(), Names.KEEPER).declared("keeper-account");
        Stream<PolicyRule> always = Stream.of(
                Rbac.rule("", "pods", "get list patch"),
                Rbac.rule(Slinky.GROUP, "nodesets", "list"),
                Rbac.rule("", "configmaps", "get", Names.WANTED),
                Rbac.rule("", "configmaps", "get create patch", Names.LEDGER),
                Rbac.rule("", "serviceaccounts", "get", Names.KEEPER));
        access.mayInNamespace(
                "keeper", Stream.concat(always, share.keeperMay().stream()).toArray(PolicyRule[]::new));
        if (!share.keeperMayInCluster().isEmpty()) {
            access.mayInCluster("keeper-nodes", share.keeperMayInCluster().toArray(PolicyRule[]::new));
        }
        scope.then().with(new Declared.Timeout(TIMEOUT)).object("keeper", deployment());
    }

    private KubeObject deployment() {
        Map<String, String> environment = new HashMap<>(NodeRights.environment(site));
        share.keeperPorts().forEach((name, port) -> environment.put(name, port.toString()));
        environment.putAll(Map.of(
                "NAMESPACE", site.namespace(),
                "CONTROLLER", Names.CONTROLLER + "." + site.namespace() + ":" + Slinky.CONTROLLER_PORT,
                "CODE_DIGEST", PythonCode.digest()));
        // Ready after one pass, so that every user has an association before the release starts to demand one.
        var probe = new ProbeBuilder()
                .withNewExec()
                .withCommand("test", "-e", "/tmp/ready")
                .endExec();
        ContainerBuilder container = PythonCode.container("keeper")
                .addToVolumeMounts(
                        Extras.at("run", "/run/slurm").build(),
                        Extras.at("key", "/etc/slurm").withReadOnly(true).build())
                .withStartupProbe(probe.withPeriodSeconds(3)
                        .withTimeoutSeconds(5)
                        .withFailureThreshold(200)
                        .build());
        share.keeperPorts()
                .values()
                .forEach(port -> container.addNewPort().withContainerPort(port).endPort());
        VolumeBuilder key = new VolumeBuilder()
                .withName("key")
                .withNewSecret()
                .withSecretName(Names.SLURM_KEY_SECRET)
                .withDefaultMode(0440)
                .endSecret();
        var pod = new ToolPod(Names.KEEPER, Slinky.SLURM_UID, environment, Requests.KEEPER);
        PodTemplateSpecBuilder template =
                pod.template(container, PythonCode.volume(), Extras.emptyDir().withName("run"), key);
        return pod.alone(
                site,
                NodeRights.withToken(site, template)
                        .editSpec()
                        .withPriorityClassName(Names.SERVICE_PRIORITY)
                        .editSecurityContext()
                        .withFsGroup(pod.uid())
                        .endSecurityContext()
                        .endSpec());
    }

    /** What {@code wanted.py} reads. Where raw values can change something, it comes from the release's last values. */
    ObjectNode wanted() {
        JsonNode values = slurm.values();
        StackSpec spec = site.spec();
        var partitions = new Partitions(site);
        boolean accounting = Json.isTrue(values.at("/accounting/enabled"));
        ObjectNode wanted = obj(
                "marker", LoadMarker.in(values),
                "scripts",
                        Json.digest(
                                obj("prologs", values.path("prologScripts"), "epilogs", values.path("epilogScripts"))),
                "layout", new SlurmSettings(site, share).socketLayout(),
                "accounting", accounting,
                "users", spec.users(),
                "services",
                        arr(
                                Json.when(!Json.isTrue(values.at("/controller/external")), "slurmctld"),
                                Json.when(accounting && !Json.isTrue(values.at("/accounting/external")), "slurmdbd"),
                                Json.when(hasPods(values.at("/loginsets/" + Names.LOGIN_SET)), "login"),
                                Names.KEEPER),
                "nodeSets",
                        site.workers().stream()
                                .filter(pool ->
                                        isEnabled(values.path("nodesets").path(pool.name())))
                                .map(pool -> Names.nodeSet(pool.name()))
                                .toList(),
                "partitions",
                        spec.partitionNames().stream()
                                .collect(toMap(
                                        name -> name,
                                        name -> obj(
                                                "gres",
                                                partitions.gres(name),
                                                "memoryPerCpu",
                                                partitions.derivedMemoryPerCpuMi(name),
                                                "member",
                                                spec.admittedTo(name).stream()
                                                        .findFirst()
                                                        .map(member -> arr(
                                                                member.user(),
                                                                member.line().get(0))),
                                                "hasJob",
                                                !spec.gate().skipPartitions().contains(name)))),
                "jobOptions", spec.gate().jobOptions());
        wanted.setAll(new WantedPools(site, share).toJson());
        return wanted.put("digest", Json.digest(wanted));
    }

    private static boolean isEnabled(JsonNode set) {
        return set.isObject() && set.path("enabled").asBoolean(true);
    }

    private static boolean hasPods(JsonNode set) {
        return isEnabled(set) && set.path("replicas").asInt(1) > 0;
    }
}
