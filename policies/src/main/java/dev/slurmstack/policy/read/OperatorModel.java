package dev.slurmstack.policy.read;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.NodeAffinity;
import dev.slurmstack.policy.model.Pod;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Predicts what Slinky's operator makes of its custom resources. A test holds this against the real operator. */
public final class OperatorModel {
    private static final String CLUSTER_LABEL = "slinky.slurm.net/cluster";
    private static final ObjectNode ONE_PER_NODE = obj(
            "topologyKey",
            Labels.HOSTNAME,
            "labelSelector",
            obj("matchExpressions", arr(obj("key", Labels.APP, "operator", "In", "values", arr("slurmd")))));

    private final Map<String, KubeObject> byId = new LinkedHashMap<>();

    /** @param objects the custom resources, the ConfigMaps that they refer to, and their scalers */
    public OperatorModel(List<KubeObject> objects) {
        objects.stream()
                .filter(object -> manages(object) || object.kind().matches("ConfigMap|ScaledObject"))
                .forEach(object -> byId.put(object.id(), object));
    }

    public static boolean manages(KubeObject object) {
        return object.group().equals(Slinky.GROUP) && Slinky.KINDS.contains(object.kind());
    }

    /** A NodeSet comes back as itself with the whole pod as its template; {@link #workerPods} gives the pods. */
    public List<KubeObject> objectsOf(KubeObject resource) {
        JsonNode spec = resource.spec();
        if (spec.isTextual()
                || spec.path("template").isTextual()
                || spec.at("/template/spec").isTextual()) {
            throw new Unseen("its pod will be known only after up");
        }
        if (Json.isTrue(spec.path("external"))) {
            return List.of();
        }
        var pods = new SlinkyPods(
                resource,
                find(resource, "Controller", spec.path("controllerRef"))
                        .orElse(resource)
                        .spec()
                        .path("slurmKeyRef"));
        String name = resource.name();
        return switch (resource.kind()) {
            case "Controller" ->
                List.of(
                        config(resource),
                        withState(
                                resource,
                                workload(
                                        resource,
                                        "StatefulSet",
                                        name + "-controller",
                                        "slurmctld",
                                        "controller",
                                        pods.controller())),
                        service(resource, name + "-controller", "slurmctld", Slinky.CONTROLLER_PORT));
            case "RestApi" ->
                List.of(
                        workload(resource, "Deployment", name + "-restapi", "slurmrestd", "restapi", pods.restApi()),
                        service(resource, name + "-restapi", "slurmrestd", 6820));
            case "Accounting" ->
                List.of(
                        KubeObject.of("v1", "Secret", resource.namespace(), name + "-accounting", obj()),
                        workload(
                                resource,
                                "StatefulSet",
                                name + "-accounting",
                                "slurmdbd",
                                "accounting",
                                pods.accounting()),
                        service(resource, name + "-accounting", "slurmdbd", 6819));
            case "LoginSet" ->
                List.of(
                        KubeObject.of("v1", "Secret", resource.namespace(), name + "-ssh-host-keys", obj()),
                        sshConfig(resource),
                        workload(resource, "Deployment", name, "login", "login", pods.login()),
                        service(resource, name, "login", 22));
            default ->
                Json.isTrue(spec.at("/ssh/enabled"))
                        ? List.of(sshConfig(resource), nodeSet(resource, pods.worker()))
                        : List.of(nodeSet(resource, pods.worker()));
        };
    }

    /** The pods of a NodeSet that {@link #objectsOf} has completed. */
    public static List<KubeObject> workerPods(KubeObject nodeSet) {
        JsonNode template = nodeSet.spec().path("template");
        return IntStream.range(0, nodeSet.spec().path("replicas").asInt(1))
                .mapToObj(ordinal -> {
                    String index = index(nodeSet, ordinal);
                    String name = nodeSet.name() + "-" + index;
                    String hostname = hostname(nodeSet, ordinal);
                    String prefix = "nodeset.slinky.slurm.net/";
                    ObjectNode labels = obj(
                            prefix + "pod-name",
                            name,
                            prefix + "pod-index",
                            index,
                            prefix + "pod-hostname",
                            hostname,
                            prefix + "scaling-mode",
                            "StatefulSet");
                    return KubeObject.of(
                            "v1",
                            "Pod",
                            nodeSet.namespace(),
                            name,
                            Json.merge(
                                    template,
                                    obj("metadata", obj("labels", labels), "spec", obj("hostname", hostname))));
                })
                .toList();
    }

    private static String index(KubeObject nodeSet, int ordinal) {
        String digits = Integer.toString(ordinal);
        return "0"
                        .repeat(Math.max(
                                0,
                                Math.min(nodeSet.spec().path("ordinalPadding").asInt(), 63) - digits.length()))
                + digits;
    }

    /** Also the worker's name in Slurm. */
    static String hostname(KubeObject nodeSet, int ordinal) {
        return Json.text(nodeSet.spec().at("/template/spec/hostname"), nodeSet.name() + "-") + index(nodeSet, ordinal);
    }

    /** The pod that the operator would make had the user added nothing to it. */
    Optional<Pod> stockPod(KubeObject resource) {
        ObjectNode bare = resource.json().deepCopy();
        bare.withObject("/spec")
                .remove(List.of(
                        "template",
                        "slurmctld",
                        "slurmd",
                        "slurmdbd",
                        "slurmrestd",
                        "login",
                        "logfile",
                        "initconf",
                        "reconfigure"));
        return objectsOf(new KubeObject(bare)).stream()
                .map(object -> object.spec().path("template"))
                .filter(JsonNode::isObject)
                .map(Pod::read)
                .findFirst();
    }

    private Optional<KubeObject> find(KubeObject from, String kind, JsonNode ref) {
        return Optional.ofNullable(
                byId.get(from.namespace() + "/" + kind + "/" + ref.path("name").asText()));
    }

    private KubeObject config(KubeObject controller) {
        Function<String, Stream<String>> filesOf =
                field -> Json.items(controller.spec().path(field)).stream()
                        .flatMap(ref -> find(controller, "ConfigMap", ref).stream())
                        .flatMap(files -> Json.textMap(files.json().path("data")).keySet().stream());
        List<KubeObject> nodeSets = byId.values().stream()
                .filter(set -> set.kind().equals("NodeSet")
                        && find(set, "Controller", set.spec().path("controllerRef"))
                                .equals(Optional.of(controller)))
                .toList();
        Map<String, String> files =
                new TreeMap<>(Map.of("slurm.conf", SlinkyConf.slurmConf(controller, nodeSets, filesOf)));
        if (filesOf.apply("configFileRefs").noneMatch("cgroup.conf"::equals)) {
            files.put("cgroup.conf", "CgroupPlugin=cgroup/v2\nIgnoreSystemd=yes\n");
        }
        return KubeObject.configMap(controller.namespace(), controller.name() + "-config", files);
    }

    private static KubeObject sshConfig(KubeObject resource) {
        return KubeObject.configMap(resource.namespace(), resource.name() + "-ssh-config", Map.of());
    }

    private static Map<String, String> selector(KubeObject resource, String app) {
        return Map.of(Labels.APP, app, Labels.INSTANCE, resource.name());
    }

    private static ObjectNode template(KubeObject resource, String app, String component, ObjectNode base) {
        JsonNode given = resource.spec().path("template");
        ObjectNode metadata = Json.merge(
                obj("labels", resource.labels()),
                given.path("metadata"),
                obj("labels", selector(resource, app)),
                obj("labels", obj(Labels.COMPONENT, component)));
        return obj("metadata", metadata, "spec", StrategicMerge.merge(base, given.path("spec")));
    }

    private static KubeObject workload(
            KubeObject resource, String kind, String name, String app, String component, ObjectNode base) {
        JsonNode replicas = resource.spec().path("replicas");
        return KubeObject.of(
                "apps/v1",
                kind,
                resource.namespace(),
                name,
                obj(
                        "spec",
                        obj(
                                "replicas", replicas.isMissingNode() ? 1 : replicas,
                                "serviceName", Json.when(kind.equals("StatefulSet"), name),
                                "selector", obj("matchLabels", selector(resource, app)),
                                "template", template(resource, app, component, base))));
    }

    private static KubeObject withState(KubeObject controller, KubeObject statefulSet) {
        JsonNode persistence = controller.spec().path("persistence");
        String claim = Json.text(persistence.path("existingClaim"));
        boolean enabled = persistence.path("enabled").asBoolean(true);
        if (enabled && claim.isEmpty()) {
            ObjectNode claimSpec = Json.merge(persistence).without(List.of("enabled", "existingClaim"));
            return statefulSet.with(obj(
                    "spec",
                    obj("volumeClaimTemplates", arr(obj("metadata", obj("name", "statesave"), "spec", claimSpec)))));
        }
        ObjectNode json = statefulSet.json().deepCopy();
        if (json.at("/spec/template/spec/volumes") instanceof ArrayNode volumes) {
            volumes.add(
                    enabled
                            ? obj("name", "statesave", "persistentVolumeClaim", obj("claimName", claim))
                            : obj("name", "statesave", "emptyDir", obj()));
        }
        return new KubeObject(json);
    }

    private static KubeObject service(KubeObject resource, String name, String app, int port) {
        JsonNode given = resource.spec().path("service");
        ArrayNode ports = arr().addAll(Json.items(given.at("/spec/ports")));
        ports.add(obj("name", app, "protocol", "TCP", "port", given.path("port").asInt(port), "targetPort", app));
        return KubeObject.of(
                "v1",
                "Service",
                resource.namespace(),
                name,
                obj(
                        "metadata", Json.merge(given.path("metadata")),
                        "spec",
                                Json.merge(
                                        given.path("spec"), obj("selector", selector(resource, app), "ports", ports))));
    }

    /** One that we scale has the most workers that it may have. */
    private KubeObject nodeSet(KubeObject resource, ObjectNode base) {
        ObjectNode template = template(resource, "slurmd", "worker", base);
        template.withObject("/metadata/labels")
                .put(CLUSTER_LABEL, resource.spec().at("/controllerRef/name").asText());
        if (!Json.isTrue(resource.spec().path("oversubscribeNode")) && !Unknown.in(template.at("/spec/affinity"))) {
            template.withArray("/spec/affinity/podAntiAffinity/" + NodeAffinity.REQUIRED)
                    .add(ONE_PER_NODE);
        }
        ObjectNode json = resource.json().deepCopy();
        json.withObject("/spec").set("template", template);
        find(resource, "ScaledObject", resource.metadata())
                .filter(scaler -> scaler.labels().containsKey(Labels.POOL))
                .ifPresent(scaler ->
                        json.withObject("/spec").set("replicas", scaler.spec().path("maxReplicaCount")));
        return new KubeObject(json);
    }
}
