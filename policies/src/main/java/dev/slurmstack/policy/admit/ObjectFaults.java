package dev.slurmstack.policy.admit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.policy.model.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Why the API server would refuse an object of a kind of its own, apart from the pod that it holds. */
public final class ObjectFaults {
    private static final Set<String> NAMED_AS_SUBDOMAINS = Set.of(
            "Pod",
            "Deployment",
            "DaemonSet",
            "ReplicaSet",
            "Job",
            "CronJob",
            "ConfigMap",
            "Secret",
            "ServiceAccount",
            "PersistentVolume",
            "PersistentVolumeClaim",
            "ResourceQuota",
            "LimitRange",
            "NetworkPolicy",
            "Ingress",
            "StorageClass",
            "PriorityClass",
            "RuntimeClass",
            "HorizontalPodAutoscaler");

    /** Their controllers put the name, and more, into a label of each pod. */
    private static final Map<String, Integer> LONGEST_NAMES = Map.of("StatefulSet", 52, "CronJob", 52, "Job", 63);

    private static final List<String> ACCESS_MODES =
            List.of("ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany", "ReadWriteOncePod");
    private static final List<String> SERVICE_TYPES = List.of("ClusterIP", "NodePort", "LoadBalancer", "ExternalName");
    private static final long HIGHEST_PRIORITY = 1_000_000_000;
    private static final Map<String, List<String>> KEYS_OF_SECRETS = Map.of(
            "kubernetes.io/tls", List.of("tls.crt", "tls.key"),
            "kubernetes.io/dockerconfigjson", List.of(".dockerconfigjson"),
            "kubernetes.io/ssh-auth", List.of("ssh-privatekey"));
    private static final Pattern BASE_64 = Pattern.compile("[A-Za-z0-9+/]*={0,2}");

    private ObjectFaults() {}

    public static List<String> of(KubeObject object) {
        if (!BuiltInKinds.hasGroup(object.group())) {
            return List.of();
        }
        var faults = new Faults();
        ofMetadata(object.metadata()).forEach(faults::add);
        nameFault(object).ifPresent(faults::add);
        BuiltInKinds.slip(object).ifPresent(faults::add);
        switch (object.kind()) {
            case "Deployment", "StatefulSet", "DaemonSet", "ReplicaSet" -> checkController(object.spec(), faults);
            case "Job" -> checkJob(object.spec(), faults);
            case "CronJob" -> {
                checkJob(object.spec().at("/jobTemplate/spec"), faults);
                CronSchedule.fault(Json.text(object.spec().path("schedule"))).ifPresent(faults::add);
            }
            case "ConfigMap" -> checkData(object, "data", "binaryData", faults);
            case "Secret" -> checkSecret(object, faults);
            case "PriorityClass" -> {
                if (object.json().path("value").asLong() > HIGHEST_PRIORITY
                        && !object.name().startsWith("system-")) {
                    faults.add("Its value is above " + HIGHEST_PRIORITY + ", which is kept for Kubernetes itself.");
                }
            }
            case "RoleBinding", "ClusterRoleBinding" ->
                Json.items(object.json().path("subjects"))
                        .forEach(subject -> faults.oneOf(
                                "The kind of its subject",
                                subject.path("kind"),
                                List.of("ServiceAccount", "User", "Group")));
            case "Service" -> checkService(object.spec(), faults);
            case "PersistentVolumeClaim" -> checkClaim(object.spec(), faults);
            case "ResourceQuota" -> Quota.faults(object).forEach(faults::add);
            case "Namespace" -> SecurityLevel.faults(object.labels()).forEach(faults::add);
            case "PodDisruptionBudget" -> {
                if (object.spec().hasNonNull("minAvailable") && object.spec().hasNonNull("maxUnavailable")) {
                    faults.add("It sets both minAvailable and maxUnavailable.");
                }
            }
            default -> {}
        }
        return faults.all();
    }

    private static Optional<String> nameFault(KubeObject object) {
        String name = Json.text(object.metadata().path("name"));
        int longest = LONGEST_NAMES.getOrDefault(object.kind(), Integer.MAX_VALUE);
        if (name.length() > longest
                && !Unknown.in(name)
                && !Json.isTrue(object.spec().path("manualSelector"))) {
            return Optional.of("Its name has " + name.length()
                    + " characters, and the labels of its pods have room for " + longest + ".");
        }
        return switch (object.kind()) {
            case "Service" -> NameForm.SERVICE.fault("Its name", name);
            case "Namespace", "StatefulSet" -> NameForm.LABEL.fault("Its name", name);
            default ->
                NAMED_AS_SUBDOMAINS.contains(object.kind())
                        ? NameForm.SUBDOMAIN.fault("Its name", name)
                        : Optional.empty();
        };
    }

    public static List<String> ofMetadata(JsonNode metadata) {
        List<String> faults = ofLabels("labels", metadata.path("labels"));
        metadata.path("annotations").properties().forEach(entry -> {
            notText("annotations", entry).ifPresent(faults::add);
            Labels.fault(entry.getKey().toLowerCase(Locale.ROOT), "")
                    .ifPresent(fault -> faults.add("In its annotations, " + fault));
        });
        return faults;
    }

    static List<String> ofLabels(String field, JsonNode labels) {
        List<String> faults = new ArrayList<>();
        for (Map.Entry<String, JsonNode> entry : labels.properties()) {
            notText(field, entry).ifPresent(faults::add);
            if (!Unknown.in(entry.getValue()) && !Unknown.in(entry.getKey())) {
                Labels.fault(entry.getKey(), Json.text(entry.getValue()))
                        .ifPresent(fault -> faults.add("In its " + field + ", " + fault));
            }
        }
        return faults;
    }

    private static Optional<String> notText(String field, Map.Entry<String, JsonNode> entry) {
        return entry.getValue().isTextual() || entry.getValue().isNull()
                ? Optional.empty()
                : Optional.of(
                        "In its " + field + ", the value of " + entry.getKey() + " must be text: put it in quotes.");
    }

    private static void checkController(JsonNode spec, Faults faults) {
        JsonNode template = spec.path("template");
        ofMetadata(template.path("metadata")).forEach(faults::add);
        if (!Unknown.in(spec.path("selector"))
                && !Unknown.in(template.path("metadata"))
                && !Selector.read(spec.path("selector")).matches(Json.textMap(template.at("/metadata/labels")))) {
            faults.add("Its selector does not match the labels of its own pods.");
        }
        String policy = Json.text(template.at("/spec/restartPolicy"), "Always");
        if (!policy.equals("Always") && !Unknown.in(policy)) {
            faults.add("Its restartPolicy is " + policy + ", and must be Always.");
        }
        faults.add(
                template.isObject() && spec.path("selector").isEmpty() && !Unknown.in(spec.path("selector")),
                () -> "It has no selector.");
        JsonNode rolling = spec.path("strategy").path("rollingUpdate");
        faults.add(
                rolling.isObject()
                        && spec.path("strategy").path("type").asText().equals("Recreate"),
                () -> "Its strategy is Recreate, which takes no rollingUpdate.");
        faults.add(
                Stream.of("maxSurge", "maxUnavailable")
                        .allMatch(field ->
                                Set.of("0", "0%").contains(rolling.path(field).asText())),
                () -> "Its maxSurge and maxUnavailable are both zero.");
        faults.add(
                spec.path("replicas").isTextual() && !Unknown.in(spec.path("replicas")),
                () -> "Its replicas are text: write a number without quotes.");
        if (spec.path("replicas").asInt() < 0) {
            faults.add("Its replicas are negative.");
        }
        Json.items(spec.path("volumeClaimTemplates")).forEach(claim -> checkClaim(claim.path("spec"), faults));
    }

    private static void checkJob(JsonNode spec, Faults faults) {
        ofMetadata(spec.at("/template/metadata")).forEach(faults::add);
        JsonNode pod = spec.at("/template/spec");
        String policy = Json.text(pod.path("restartPolicy"), "Always");
        if (pod.isObject() && !policy.equals("Never") && !policy.equals("OnFailure") && !Unknown.in(policy)) {
            faults.add("A Job's pod needs the restartPolicy Never or OnFailure.");
        }
    }

    private static void checkData(KubeObject object, String plain, String encoded, Faults faults) {
        for (String field : List.of(plain, encoded)) {
            object.json().path(field).properties().forEach(entry -> {
                NameForm.FILE.fault("Its key", entry.getKey()).ifPresent(faults::add);
                notText(field, entry).ifPresent(faults::add);
                if (field.equals(encoded) && !Unknown.in(entry.getValue()) && !isBase64(Json.text(entry.getValue()))) {
                    faults.add("In its " + field + ", the value of " + entry.getKey()
                            + " is not in base64. Plain text goes in " + plain + ".");
                }
            });
        }
    }

    private static void checkSecret(KubeObject secret, Faults faults) {
        checkData(secret, "stringData", "data", faults);
        String type = secret.json().path("type").asText();
        List<JsonNode> data = List.of(secret.json().path("data"), secret.json().path("stringData"));
        // Data that is not known yet is a text.
        KEYS_OF_SECRETS
                .getOrDefault(type, List.of())
                .forEach(key -> faults.add(
                        data.stream().noneMatch(given -> given.has(key) || given.isTextual()),
                        () -> "A Secret of the type " + type + " needs the key " + key + "."));
    }

    private static boolean isBase64(String text) {
        String joined = text.replace("\n", "").replace("\r", "");
        return joined.length() % 4 == 0 && BASE_64.matcher(joined).matches();
    }

    private static void checkService(JsonNode spec, Faults faults) {
        String type = Json.text(spec.path("type"), "ClusterIP");
        faults.oneOf("Its type", spec.path("type"), SERVICE_TYPES);
        boolean headless = spec.path("clusterIP").asText().equals("None")
                || Json.texts(spec.path("clusterIPs")).contains("None");
        faults.add(
                headless && Set.of("NodePort", "LoadBalancer").contains(type),
                () -> "It has clusterIP: None, which the type " + type + " cannot have.");
        faults.add(
                !headless && !type.equals("ExternalName") && spec.path("ports").isEmpty() && !Unknown.in(spec),
                () -> "It has no port.");
        ofLabels("selector", spec.path("selector")).forEach(faults::add);
        List<JsonNode> ports = Json.items(spec.path("ports")).stream()
                .filter(port -> !Unknown.in(port))
                .toList();
        NameForm.repeated(ports.stream().map(port -> Json.text(port.path("name"))))
                .forEach(name -> faults.add("It has two ports named " + name + "."));
        for (JsonNode port : ports) {
            faults.port("Its targetPort", port.path("targetPort"));
            NameForm.LABEL
                    .fault("The name of its port", Json.text(port.path("name")))
                    .ifPresent(faults::add);
            if (ports.size() > 1 && Json.text(port.path("name")).isEmpty()) {
                faults.add("It has several ports, so each needs a name.");
            }
            if (port.path("port").asInt() < 1 || port.path("port").asInt() > 65_535) {
                faults.add("It has a port whose number is not from 1 to 65535.");
            }
            if (type.equals("ClusterIP") && port.path("nodePort").asInt() != 0) {
                faults.add("It has a nodePort, which the type ClusterIP cannot have.");
            }
        }
    }

    private static void checkClaim(JsonNode spec, Faults faults) {
        Amounts.malformed(spec.at("/resources/requests")).forEach(faults::add);
        List<String> modes = Json.texts(spec.path("accessModes"));
        faults.add(
                modes.contains("ReadWriteOncePod") && Set.copyOf(modes).size() > 1,
                () -> "It has ReadWriteOncePod beside another access mode.");
        modes.stream()
                .filter(mode -> !ACCESS_MODES.contains(mode) && !Unknown.in(mode))
                .forEach(mode ->
                        faults.add("It has the access mode " + mode + ". " + Suggest.sentence(mode, ACCESS_MODES)));
    }
}
