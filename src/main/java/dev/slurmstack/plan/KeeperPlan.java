package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Release;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.spec.StackSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The keeper, which brings Slurm's own state to what the stack says: node records, drains and associations. It runs all
 * the time, because a busy worker takes a change days after {@code up} has ended.
 */
record KeeperPlan(Site site, Release slurm) {
    static final String LEDGER = "slurm-ledger";

    /** What must exist before its pod. */
    List<Part> needs() {
        var access = new Access(site.namespace(), Names.KEEPER);
        List<Part> parts = new ArrayList<>(List.of(
                PythonCode.part(site),
                new Part.Manifest(
                        "wanted",
                        KubeObject.configMap(
                                site.namespace(),
                                Names.WANTED,
                                Map.of("wanted.json", Json.canonical(wanted()).toString()))),
                access.serviceAccount("keeper-account")));
        parts.addAll(access.inNamespace(
                "keeper",
                Access.rule("", "pods", "get", "list", "patch"),
                Access.rule(Slinky.GROUP, "nodesets", "list"),
                Access.only(Access.rule("", "configmaps", "get"), Names.WANTED),
                Access.only(Access.rule("", "configmaps", "get", "create", "patch"), LEDGER),
                Access.only(Access.rule("", "serviceaccounts", "get"), Names.KEEPER)));
        return parts;
    }

    Part deployment() {
        Extras extras = PythonCode.mounted()
                .plus(Extras.mounted("run", obj("emptyDir", obj()), obj("mountPath", "/run/slurm")))
                .plus(Extras.mounted(
                        "key",
                        obj("secret", obj("secretName", Names.SLURM_KEY_SECRET, "defaultMode", 0440)),
                        obj("mountPath", "/etc/slurm", "readOnly", true)));
        Map<String, String> environment = Map.of(
                "NAMESPACE", site.namespace(),
                "CONTROLLER", Names.CONTROLLER + "." + site.namespace() + ":" + Slinky.CONTROLLER_PORT,
                "CODE_DIGEST", PythonCode.digest());
        // Ready after one pass, so that every user has an association before the release starts to demand one.
        ObjectNode probe =
                obj("exec", obj("command", arr("test", "-e", "/tmp/ready")), "periodSeconds", 3, "timeoutSeconds", 5);
        ObjectNode pod = Json.merge(
                new ToolPod(
                                Names.KEEPER,
                                Slinky.SLURM_UID,
                                PythonCode.command("keeper"),
                                environment,
                                Requests.KEEPER,
                                extras)
                        .spec(site, obj("name", "keeper", "startupProbe", probe.put("failureThreshold", 200))),
                obj("securityContext", obj("fsGroup", Slinky.SLURM_UID)));
        ObjectNode single = obj("replicas", 1, "strategy", obj("type", "Recreate"));
        return new Part.Manifest(
                "keeper",
                KubeObject.workload(
                        "Deployment", site.namespace(), Names.KEEPER, Map.of(Labels.APP, Names.KEEPER), single, pod));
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
                "layout", new SlurmSettings(site).socketLayout(),
                "accounting", accounting,
                "users",
                        spec.users().entrySet().stream()
                                .collect(toMap(
                                        Map.Entry::getKey,
                                        user -> user.getValue().account().orElse(""))),
                "usersDigest", UsersPlan.digest(spec),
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
                                                "gres", partitions.gres(name),
                                                "memoryPerCpu", partitions.derivedMemoryPerCpuMi(name),
                                                "hasJob",
                                                        !spec.gate()
                                                                .skipPartitions()
                                                                .contains(name)))),
                "jobOptions", spec.gate().jobOptions());
        return wanted.put("digest", Json.digest(wanted));
    }

    private static boolean isEnabled(JsonNode set) {
        return set.isObject() && set.path("enabled").asBoolean(true);
    }

    private static boolean hasPods(JsonNode set) {
        return isEnabled(set) && set.path("replicas").asInt(1) > 0;
    }
}
