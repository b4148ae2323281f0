package dev.slurmstack.policy;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.NodeAffinity;
import dev.slurmstack.kube.Requirement;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.policy.model.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random pods, each with one to three nodes that no other pod can select. Every field that the scheduler filters by varies. */
final class RandomCluster {
    private static final String DEVICE = "example.com/device";
    private static final List<String> KEYS = List.of("a", "b", DEVICE);

    private final Dice dice;
    final List<KubeObject> nodes = new ArrayList<>();
    final List<KubeObject> residents = new ArrayList<>();
    final List<KubeObject> pods = new ArrayList<>();

    RandomCluster(long seed, int count) {
        dice = new Dice(seed);
        IntStream.range(0, count).forEach(number -> add("c" + number));
    }

    private void add(String id) {
        for (int index = dice.one(List.of(1, 1, 1, 1, 1, 1, 1, 1, 2, 3)); index > 0; index--) {
            String name = id + "-n" + index;
            nodes.add(node(id, name));
            if (dice.chance(0.4)) {
                residents.add(pod(
                        name + "-resident",
                        id,
                        obj(
                                "nodeName",
                                name,
                                "tolerations",
                                arr(obj("operator", "Exists")),
                                "containers",
                                arr(obj(
                                        "name",
                                        "c",
                                        "image",
                                        "i:1",
                                        "resources",
                                        obj("requests", obj("cpu", dice.one(List.of("0", "500m", "1")))),
                                        "ports",
                                        dice.maybe(0.5, () -> arr(port())))),
                                "affinity",
                                dice.maybe(
                                        0.15,
                                        () -> obj("podAntiAffinity", obj(NodeAffinity.REQUIRED, arr(podTerm(id))))))));
            }
        }
        ObjectNode affinity = obj(
                "nodeAffinity",
                        dice.maybe(
                                0.35,
                                () -> obj(
                                        NodeAffinity.REQUIRED,
                                        obj("nodeSelectorTerms", dice.some(2, () -> nodeTerm(id))))),
                "podAffinity", dice.maybe(0.1, () -> obj(NodeAffinity.REQUIRED, dice.some(2, () -> podTerm(id)))),
                "podAntiAffinity", dice.maybe(0.15, () -> obj(NodeAffinity.REQUIRED, dice.some(2, () -> podTerm(id)))));
        pods.add(pod(
                id,
                id,
                obj(
                        "nodeSelector", obj("case", id, "a", dice.maybe(0.1, () -> dice.one(List.of("1", "2")))),
                        "tolerations", dice.maybe(0.6, () -> dice.some(3, this::toleration)),
                        "affinity", Json.unlessEmpty(affinity),
                        "topologySpreadConstraints",
                                dice.maybe(
                                        0.15,
                                        () -> arr(Json.merge(
                                                podTerm(id),
                                                obj(
                                                        "maxSkew",
                                                        1,
                                                        "whenUnsatisfiable",
                                                        "DoNotSchedule",
                                                        "minDomains",
                                                        dice.maybe(0.4, () -> 3),
                                                        "nodeTaintsPolicy",
                                                        dice.maybe(0.3, () -> "Honor"))))),
                        "initContainers",
                                dice.maybe(
                                        0.3,
                                        () -> Stream.of("i0", "i1")
                                                .map(name -> Json.merge(
                                                        container(name),
                                                        obj("restartPolicy", dice.maybe(0.5, () -> "Always"))))
                                                .toList()),
                        "containers",
                                arr(
                                        Json.merge(container("c0"), obj("ports", dice.maybe(0.25, () -> arr(port())))),
                                        dice.maybe(0.3, () -> container("c1"))))));
    }

    private KubeObject pod(String name, String id, ObjectNode spec) {
        return KubeObject.of(
                "v1",
                "Pod",
                "default",
                name,
                obj(
                        "metadata",
                        obj("labels", obj("case", id, "app", dice.one(List.of("x", "y")))),
                        "spec",
                        spec.put("automountServiceAccountToken", false)));
    }

    private KubeObject node(String id, String name) {
        ObjectNode offers = obj(
                "cpu",
                dice.one(List.of("2", "3500m", "8")),
                "memory",
                dice.one(List.of("4Gi", "4G", "16Gi")),
                "pods",
                dice.one(List.of("1", "110", "110", "110")),
                "ephemeral-storage",
                "10Gi",
                DEVICE,
                dice.maybe(0.6, () -> dice.one(List.of("1", "4"))));
        return KubeObject.of(
                "v1",
                "Node",
                "",
                name,
                obj(
                        "metadata",
                                obj(
                                        "labels",
                                        obj(
                                                "case",
                                                id,
                                                Labels.HOSTNAME,
                                                name,
                                                "zone",
                                                dice.maybe(0.85, () -> id + dice.one(List.of("a", "b"))),
                                                "a",
                                                dice.maybe(0.7, () -> dice.one(List.of("1", "2", "x"))),
                                                "b",
                                                dice.maybe(0.5, () -> dice.one(List.of("1", "10", ""))))),
                        "spec",
                                obj(
                                        "unschedulable",
                                        dice.maybe(0.05, () -> true),
                                        "taints",
                                        KEYS.stream()
                                                .map(key -> dice.maybe(
                                                        0.15,
                                                        () -> new Taint(
                                                                key,
                                                                dice.one(List.of("", "1")),
                                                                dice.one(Taint.EFFECTS))))
                                                .toList()),
                        "status", obj("capacity", offers, "allocatable", offers)));
    }

    private JsonNode toleration() {
        String key = dice.one(List.of("a", "b", "a", "b", DEVICE, "", Node.CORDON.key()));
        boolean exists = key.isEmpty() || dice.random().nextBoolean();
        return obj(
                "key",
                Json.when(!key.isEmpty(), key),
                "operator",
                exists ? "Exists" : dice.maybe(0.5, () -> "Equal"),
                "value",
                dice.maybe(exists ? 0 : 0.5, () -> "1"),
                "effect",
                dice.maybe(0.6, () -> dice.one(Taint.EFFECTS)));
    }

    private JsonNode nodeTerm(String id) {
        return obj(
                "matchFields",
                        dice.maybe(
                                0.2,
                                () -> arr(obj(
                                        "key",
                                        "metadata.name",
                                        "operator",
                                        dice.one(List.of("In", "NotIn")),
                                        "values",
                                        arr(id + "-n" + (1 + dice.random().nextInt(2)))))),
                "matchExpressions",
                        dice.maybe(
                                0.85,
                                () -> dice.some(2, () -> {
                                    String operator = dice.one(Requirement.OPERATORS);
                                    return obj(
                                            "key",
                                            dice.one(List.of("a", "b")),
                                            "operator",
                                            operator,
                                            "values",
                                            operator.endsWith("In")
                                                    ? dice.some(
                                                            2, () -> TextNode.valueOf(dice.one(List.of("1", "2", "x"))))
                                                    : Json.when(
                                                            operator.length() == 2,
                                                            arr(dice.one(List.of("0", "1", "5")))));
                                })));
    }

    private ObjectNode podTerm(String id) {
        return obj(
                "topologyKey",
                dice.one(List.of(Labels.HOSTNAME, "zone")),
                "labelSelector",
                obj(
                        "matchLabels",
                        obj("case", id),
                        "matchExpressions",
                        dice.maybe(
                                0.7,
                                () -> arr(obj(
                                        "key",
                                        "app",
                                        "operator",
                                        dice.one(List.of("In", "NotIn")),
                                        "values",
                                        arr("x"))))));
    }

    private JsonNode port() {
        return obj(
                "containerPort",
                80,
                "hostPort",
                dice.one(List.of(80, 80, 81)),
                "protocol",
                dice.one(List.of("TCP", "TCP", "UDP")),
                "hostIP",
                dice.maybe(0.4, () -> dice.one(List.of("0.0.0.0", "127.0.0.1", "127.0.0.2"))));
    }

    private ObjectNode container(String name) {
        ObjectNode amounts = obj(
                "cpu",
                dice.maybe(0.6, () -> dice.one(List.of("100m", "0.5", "1", "1500m", "2"))),
                "memory",
                dice.maybe(0.5, () -> dice.one(List.of("1Gi", "2G", "2e9", "4Gi"))),
                "ephemeral-storage",
                dice.maybe(0.1, () -> "6Gi"));
        return obj(
                "name",
                name,
                "image",
                "i:1",
                "resources",
                Json.merge(
                        obj(dice.one(List.of("requests", "limits")), amounts),
                        obj("limits", obj(DEVICE, dice.maybe(0.12, () -> dice.one(List.of("1", "2")))))));
    }
}
