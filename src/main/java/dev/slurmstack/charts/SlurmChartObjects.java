package dev.slurmstack.charts;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.kube.KubeObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** What the {@code slurm} chart renders from one release's values. */
final class SlurmChartObjects {
    /** A values key of files, the ConfigMap that they go into, and the Controller's field that lists it. */
    private record FileSet(String key, String suffix, String filePrefix, String field) {}

    private static final List<FileSet> FILE_SETS = List.of(
            new FileSet("configFiles", "config-extra", "", "configFileRefs"),
            new FileSet("prologScripts", "prolog-scripts", "prolog-", "prologScriptRefs"),
            new FileSet("epilogScripts", "epilog-scripts", "epilog-", "epilogScriptRefs"),
            new FileSet(
                    "prologSlurmctldScripts",
                    "prolog-slurmctld-scripts",
                    "prolog-slurmctld-",
                    "prologSlurmctldScriptRefs"),
            new FileSet(
                    "epilogSlurmctldScripts",
                    "epilog-slurmctld-scripts",
                    "epilog-slurmctld-",
                    "epilogSlurmctldScriptRefs"));
    private static final JsonNode DEFAULTS =
            Json.parse("slurm-defaults.yaml", TextFiles.resource(SlurmChartObjects.class, "slurm-defaults.yaml"));
    private static final ObjectNode LABELS = obj(
            "helm.sh/chart", "slurm-" + Pins.SLINKY_VERSION,
            "app.kubernetes.io/part-of", "slurm",
            "app.kubernetes.io/version", "26.05",
            "app.kubernetes.io/managed-by", "Helm");

    private final ObjectNode values;
    private final String name;
    private final String namespace;

    SlurmChartObjects(Release release) {
        values = Json.merge(DEFAULTS, release.values());
        name = release.fullName("slurm");
        namespace = release.targetNamespace();
    }

    List<KubeObject> all() {
        List<KubeObject> objects = new ArrayList<>(secrets());
        FILE_SETS.stream()
                .filter(files -> !values.path(files.key()).isEmpty())
                .map(this::configMap)
                .forEach(objects::add);
        objects.add(controller());
        objects.add(restApi());
        if (Json.isTrue(values.at("/accounting/enabled"))) {
            objects.add(accounting());
        }
        sets("loginset").forEach((key, set) -> objects.add(loginSet(key, set)));
        sets("nodeset").forEach((key, set) -> objects.add(nodeSet(key, set)));
        return objects;
    }

    private SortedMap<String, ObjectNode> sets(String kind) {
        SortedMap<String, ObjectNode> sets = new TreeMap<>();
        values.path(kind + "s")
                .properties()
                .forEach(entry ->
                        sets.put(entry.getKey(), Json.merge(values.path(kind + "Defaults"), entry.getValue())));
        sets.values().removeIf(set -> !Json.isTrue(set.path("enabled")));
        return sets;
    }

    private List<KubeObject> secrets() {
        boolean needsSssd = !sets("loginset").isEmpty()
                || sets("nodeset").values().stream().anyMatch(set -> Json.isTrue(set.at("/ssh/enabled")));
        return Json.list(
                arr(
                        Json.when(Json.isTrue(values.at("/slurmKey/create")), keyRef("slurm")),
                        Json.when(Json.isTrue(values.at("/jwtKey/create")), keyRef("jwt")),
                        Json.when(needsSssd && !values.at("/sssd/secretRef").has("name"), sssdRef())),
                ref -> KubeObject.of(
                        "v1",
                        "Secret",
                        namespace,
                        ref.path("name").asText(),
                        obj("stringData", obj(ref.path("key").asText(), "stand-in for what the chart writes"))));
    }

    private KubeObject configMap(FileSet files) {
        Map<String, String> data = new TreeMap<>();
        Json.textMap(values.path(files.key()))
                .forEach((file, text) -> data.put(files.filePrefix() + file, text.replaceAll("\n+$", "") + "\n"));
        return KubeObject.configMap(namespace, name + "-" + files.suffix(), data);
    }

    private KubeObject controller() {
        JsonNode role = values.path("controller");
        ObjectNode spec = obj(
                "accountingRef", Json.when(Json.isTrue(values.at("/accounting/enabled")), obj("name", name)),
                "slurmKeyRef", keyRef("slurm"),
                "jwtKeyRef", keyRef("jwt"),
                "clusterName", Json.optionalText(values.path("clusterName")),
                "extraConf", Json.optionalText(TextNode.valueOf(controllerConf())));
        FILE_SETS.stream()
                .filter(files -> !values.path(files.key()).isEmpty())
                .forEach(files -> spec.set(files.field(), arr(obj("name", name + "-" + files.suffix()))));
        return resource(
                "Controller",
                name,
                role,
                spec,
                List.of("slurmctld", "reconfigure", "logfile"),
                List.of("external", "inplaceReconfigure", "persistence", "service", "metrics"));
    }

    private String controllerConf() {
        List<String> lines = new ArrayList<>(List.of(settings(values.path("controller"), "extraConf", "\n")));
        Json.sorted(values.path("partitions")).forEach((partition, fields) -> {
            if (Json.isTrue(fields.path("enabled"))) {
                String nodes = String.join(",", new TreeSet<>(Json.texts(fields.path("nodesets"))));
                lines.add("PartitionName=" + partition + " Nodes=" + nodes + " " + settings(fields, "config", " "));
            }
        });
        return String.join("\n", lines).strip();
    }

    private KubeObject restApi() {
        return resource(
                "RestApi",
                name,
                values.path("restapi"),
                obj("controllerRef", obj("name", name)),
                List.of("slurmrestd"),
                List.of("replicas", "service"));
    }

    private KubeObject accounting() {
        JsonNode role = values.path("accounting");
        ObjectNode spec = obj(
                "slurmKeyRef", keyRef("slurm"),
                "jwtKeyRef", keyRef("jwt"),
                "extraConf", Json.optionalText(TextNode.valueOf(settings(role, "extraConf", "\n"))));
        return resource(
                "Accounting", name, role, spec, List.of("slurmdbd"), List.of("external", "storageConfig", "service"));
    }

    private KubeObject loginSet(String key, ObjectNode set) {
        return resource(
                "LoginSet",
                name + "-login-" + key,
                set,
                obj("controllerRef", obj("name", name), "sssdConfRef", sssdRef()),
                List.of("login", "initconf"),
                List.of("replicas", "strategy", "service", "extraSshdConfig", "rootSshAuthorizedKeys"));
    }

    private KubeObject nodeSet(String key, ObjectNode set) {
        ObjectNode spec = obj(
                "controllerRef", obj("name", name),
                "extraConf", Json.optionalText(TextNode.valueOf(settings(set, "extraConf", " "))),
                "partition",
                        obj(
                                "enabled", set.at("/partition/enabled"),
                                "config",
                                        Json.optionalText(
                                                TextNode.valueOf(settings(set.path("partition"), "config", " ")))),
                "ssh",
                        Json.when(
                                Json.isTrue(set.at("/ssh/enabled")),
                                Json.merge(set.path("ssh"), obj("sssdConfRef", sssdRef()))));
        JsonNode named =
                set.path("podSpec").isObject() ? Json.merge(set, obj("podSpec", obj("hostname", key + "-"))) : set;
        return resource(
                "NodeSet",
                name + "-worker-" + key,
                named,
                spec,
                List.of("slurmd", "logfile"),
                List.of(
                        "scalingMode",
                        "replicas",
                        "updateStrategy",
                        "ordinalPadding",
                        "pinToNode",
                        "workloadDisruptionProtection",
                        "pruneSlurmNodeRecords",
                        "oversubscribeNode"));
    }

    private KubeObject resource(
            String kind,
            String resourceName,
            JsonNode role,
            ObjectNode spec,
            List<String> containers,
            List<String> copied) {
        copied.forEach(field -> spec.setAll(obj(field, Json.unlessEmpty(role.path(field)))));
        containers.forEach(container -> spec.set(
                container,
                Json.merge(
                        obj("imagePullPolicy", values.path("imagePullPolicy")),
                        role.path(container),
                        obj("image", Release.image(role.path(container).path("image"))))));
        ObjectNode metadata = Json.merge(obj("labels", LABELS), role.path("metadata"));
        JsonNode pod = role.path("podSpec");
        List<JsonNode> pullSecrets = new ArrayList<>(Json.items(pod.path("imagePullSecrets")));
        pullSecrets.addAll(Json.items(values.path("imagePullSecrets")));
        spec.set(
                "template",
                obj(
                        "metadata",
                        metadata,
                        "spec",
                        pod.isObject() ? Json.merge(pod, obj("imagePullSecrets", pullSecrets)) : pod));
        return KubeObject.of(
                Slinky.API_VERSION, kind, namespace, resourceName, obj("metadata", metadata, "spec", spec));
    }

    private ObjectNode keyRef(String key) {
        return Json.merge(
                obj("name", name + "-auth-" + key, "key", key + ".key"), values.at("/" + key + "Key/secretRef"));
    }

    private ObjectNode sssdRef() {
        return Json.merge(obj("name", name + "-sssd-conf", "key", "sssd.conf"), values.at("/sssd/secretRef"));
    }

    /** The raw text under the key if there is one; otherwise the map beside it, less its zero values. */
    private static String settings(JsonNode parent, String key, String separator) {
        return Json.text(
                parent.path(key),
                Json.sorted(parent.path(key + "Map")).entrySet().stream()
                        .map(entry -> Map.entry(entry.getKey(), printed(entry.getValue())))
                        .filter(entry -> !entry.getValue().isEmpty())
                        .map(Object::toString)
                        .collect(joining(separator)));
    }

    /** Numbers reach Helm as floats, which Go prints with an exponent from a million on. */
    private static String printed(JsonNode value) {
        if (value.isArray()) {
            return String.join(",", Json.list(value, SlurmChartObjects::printed));
        }
        if (value.isNumber() && Math.abs(value.asDouble()) >= 1e6) {
            return String.format(Locale.ROOT, "%.15e", value.asDouble()).replaceFirst("\\.?0*e", "e");
        }
        return (value.isNumber() || value.isBoolean()) && value.asDouble() == 0 ? "" : Json.text(value);
    }
}
