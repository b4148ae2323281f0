package dev.slurmstack.policy;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.policy.admit.SecurityLevel;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A namespace with a random Pod Security level, LimitRanges and quotas, and random pods that each have a node of their own. */
final class RandomNamespace {
    static final int PODS = 5;

    private static final String DEVICE = "example.com/device";
    private static final String CPUS = "0 100m 0.5 1 1500m 2";
    private static final String MEMORIES = "64Mi 500M 1Gi 2G 4Gi";

    private static final List<JsonNode> OF_POD = choices("""
            - {hostNetwork: true}
            - {hostPID: true}
            - {hostIPC: true}
            - {hostUsers: false}
            - {securityContext: {runAsUser: 0}}
            - {securityContext: {runAsUser: 1000}}
            - {securityContext: {runAsNonRoot: false}}
            - {securityContext: {runAsNonRoot: null}}
            - {securityContext: {seccompProfile: null}}
            - {securityContext: {seccompProfile: {type: Unconfined}}}
            - {securityContext: {seccompProfile: {type: Localhost, localhostProfile: p}}}
            - {securityContext: {appArmorProfile: {type: Unconfined}}}
            - {securityContext: {seLinuxOptions: {type: container_engine_t}}}
            - {securityContext: {seLinuxOptions: {user: root}}}
            - {securityContext: {seLinuxOptions: {level: s0}}}
            - {securityContext: {sysctls: [{name: net.ipv4.tcp_rmem, value: "1"}]}}
            - {securityContext: {sysctls: [{name: net.ipv4.tcp_keepalive_time, value: "1"}]}}
            - {securityContext: {sysctls: [{name: kernel.msgmax, value: "1"}]}}
            - {volumes: [{name: v, hostPath: {path: /tmp}}]}
            - {volumes: [{name: v, nfs: {server: s, path: /}}]}
            - {volumes: [{name: v, emptyDir: {}}]}
            - {volumes: [{name: v}]}
            """);
    private static final List<JsonNode> OF_CONTAINER = choices("""
            - {securityContext: {privileged: true}}
            - {securityContext: {privileged: true, allowPrivilegeEscalation: null}}
            - {securityContext: {allowPrivilegeEscalation: true}}
            - {securityContext: {allowPrivilegeEscalation: null}}
            - {securityContext: {capabilities: {add: [NET_BIND_SERVICE]}}}
            - {securityContext: {capabilities: {add: [CHOWN]}}}
            - {securityContext: {capabilities: {add: [SYS_ADMIN]}}}
            - {securityContext: {capabilities: {add: [CAP_SYS_ADMIN]}}}
            - {securityContext: {capabilities: {drop: [all]}}}
            - {securityContext: {runAsUser: 0}}
            - {securityContext: {runAsNonRoot: true}}
            - {securityContext: {runAsNonRoot: false}}
            - {securityContext: {procMount: Unmasked}}
            - {securityContext: {seccompProfile: {type: RuntimeDefault}}}
            - {securityContext: {seccompProfile: {type: Unconfined}}}
            - {securityContext: {seLinuxOptions: {type: spc_t}}}
            - {securityContext: {appArmorProfile: {type: RuntimeDefault}}}
            - {ports: [{containerPort: 80}]}
            - {readinessProbe: {tcpSocket: {host: example.com, port: 80}}}
            - {readinessProbe: {tcpSocket: {port: 80}}}
            """);
    private static final JsonNode HARDENED_POD =
            Json.parse("pod", "securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}");
    private static final JsonNode HARDENED_CONTAINER =
            Json.parse("container", "securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}");
    private static final List<JsonNode> SCOPES = choices("""
            - {scopes: [Terminating]}
            - {scopes: [NotTerminating]}
            - {scopes: [NotBestEffort]}
            - {scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [system-node-critical]}]}}
            - {scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: NotIn, values: [system-node-critical]}]}}
            - {scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: DoesNotExist}]}}
            """);

    final String name;
    /** The namespace first. */
    final List<KubeObject> policies = new ArrayList<>();

    final List<KubeObject> nodes = new ArrayList<>();
    final List<KubeObject> pods = new ArrayList<>();
    private final Dice dice;

    /** @param version of Kubernetes, which the rules read from the nodes */
    RandomNamespace(Dice dice, String name, String version) {
        this.dice = dice;
        this.name = name;
        ObjectNode labels = obj(
                SecurityLevel.PREFIX + "enforce", dice.maybe(0.7, "privileged baseline baseline restricted restricted"),
                SecurityLevel.PREFIX + "enforce-version", dice.maybe(0.3, "latest v1.7 v1.21 v1.24 v1.30 v1.33 v1.99"));
        policies.add(KubeObject.of("v1", "Namespace", "", name, obj("metadata", obj("labels", labels))));
        add(0.6, "LimitRange", "containers", obj("limits", arr(containerBounds())));
        add(
                0.15,
                "LimitRange",
                "pods",
                obj(
                        "limits",
                        arr(obj(
                                "type",
                                "Pod",
                                "min",
                                dice.maybe(0.3, () -> obj("cpu", "200m")),
                                "max",
                                obj("memory", dice.maybe(0.6, "4Gi 8Gi"), "cpu", dice.maybe(0.4, "2 4"))))));
        add(
                0.5,
                "ResourceQuota",
                "all",
                obj(
                        "hard",
                        Json.merge(
                                hard(),
                                obj(
                                        "count/pods",
                                        dice.maybe(0.1, "2"),
                                        "requests." + DEVICE,
                                        dice.maybe(0.4, "0 1 2"),
                                        "requests.ephemeral-storage",
                                        dice.maybe(0.2, "1Gi 2Gi"),
                                        "limits.ephemeral-storage",
                                        dice.maybe(0.2, "1Gi")))));
        add(0.25, "ResourceQuota", "scoped", Json.merge(dice.one(SCOPES), obj("hard", hard())));
        add(0.1, "ResourceQuota", "idle", obj("scopes", arr("BestEffort"), "hard", obj("pods", dice.word("0 1"))));
        for (int index = 0; index < PODS; index++) {
            String id = name + "-" + index;
            ObjectNode offers = obj(
                    "cpu",
                    dice.word("500m 2 8"),
                    "memory",
                    dice.word("1Gi 8Gi 16Gi"),
                    "pods",
                    "110",
                    "ephemeral-storage",
                    "10Gi",
                    DEVICE,
                    "4");
            nodes.add(KubeObject.of(
                    "v1",
                    "Node",
                    "",
                    id,
                    obj(
                            "metadata", obj("labels", obj("case", id)),
                            "status",
                                    obj(
                                            "capacity",
                                            offers,
                                            "allocatable",
                                            offers,
                                            "nodeInfo",
                                            obj("kubeletVersion", version)))));
            pods.add(KubeObject.of("v1", "Pod", name, id, obj("spec", pod(id))));
        }
    }

    private static List<JsonNode> choices(String yaml) {
        return Json.items(Json.parse("choices", yaml));
    }

    private void add(double chance, String kind, String id, ObjectNode spec) {
        if (dice.chance(chance)) {
            policies.add(KubeObject.of("v1", kind, name, id, obj("spec", spec)));
        }
    }

    /** Each amount lies at or above the one before, as the API server demands. */
    private ObjectNode containerBounds() {
        return obj(
                "type",
                "Container",
                "min",
                obj("cpu", dice.maybe(0.2, "50m 100m"), "memory", dice.maybe(0.2, "64Mi 100M")),
                "defaultRequest",
                obj("cpu", dice.maybe(0.4, "100m 250m"), "memory", dice.maybe(0.4, "128Mi 500M")),
                "default",
                obj(
                        "cpu",
                        dice.maybe(0.6, "250m 1"),
                        "memory",
                        dice.maybe(0.6, "500M 2Gi"),
                        "ephemeral-storage",
                        dice.maybe(0.1, "1Gi")),
                "max",
                obj("cpu", dice.maybe(0.3, "1 1500m 4"), "memory", dice.maybe(0.3, "2Gi 4Gi")),
                "maxLimitRequestRatio",
                obj("cpu", dice.maybe(0.15, "1 2.5 10")));
    }

    private ObjectNode hard() {
        return obj(
                "pods",
                dice.word("1 3 5 5 5"),
                dice.word("cpu requests.cpu"),
                dice.maybe(0.3, "1 2500m 8"),
                dice.word("memory requests.memory"),
                dice.maybe(0.3, "2Gi 6G 16Gi"),
                "limits.cpu",
                dice.maybe(0.2, "2 8"),
                "limits.memory",
                dice.maybe(0.2, "4Gi 16Gi"));
    }

    private ObjectNode pod(String id) {
        boolean hardened = dice.chance(0.8);
        return Json.merge(
                Json.when(hardened, HARDENED_POD),
                dice.maybe(0.4, () -> dice.one(OF_POD)),
                obj(
                        "nodeSelector", obj("case", id),
                        "activeDeadlineSeconds", dice.maybe(0.2, () -> 3600),
                        "priorityClassName", dice.maybe(0.2, "system-node-critical system-cluster-critical"),
                        "resources",
                                dice.maybe(
                                        0.08,
                                        () -> obj(
                                                dice.word("requests limits"),
                                                obj(
                                                        "cpu",
                                                        dice.maybe(0.7, "1 4"),
                                                        "memory",
                                                        dice.maybe(0.7, "2Gi 8Gi")))),
                        "initContainers",
                                dice.maybe(
                                        0.25,
                                        () -> Stream.of("i0", "i1")
                                                .limit(dice.one(List.of(1, 2)))
                                                .map(own -> Json.merge(
                                                        container(own, hardened),
                                                        obj("restartPolicy", dice.maybe(0.5, "Always"))))
                                                .toList()),
                        "containers",
                                arr(
                                        Json.merge(
                                                container("c0", hardened),
                                                dice.maybe(
                                                        0.05,
                                                        () -> obj(
                                                                "ports",
                                                                arr(obj("containerPort", 81, "hostPort", 81))))),
                                        dice.maybe(0.2, () -> container("c1", hardened)))));
    }

    private ObjectNode container(String id, boolean hardened) {
        ObjectNode requests = obj(
                "cpu",
                dice.maybe(0.5, "0 100m 250m 0.5 1"),
                "memory",
                dice.maybe(0.5, "64Mi 500M 1Gi"),
                "ephemeral-storage",
                dice.maybe(0.1, "1Gi"));
        ObjectNode limits = obj(
                "cpu",
                dice.maybe(0.5, CPUS),
                "memory",
                dice.maybe(0.5, MEMORIES),
                DEVICE,
                dice.maybe(0.1, "1 1 1 2 2 500m"));
        return Json.merge(
                Json.when(hardened, HARDENED_CONTAINER),
                dice.maybe(0.3, () -> dice.one(OF_CONTAINER)),
                obj(
                        "name",
                        id,
                        "image",
                        "i:1",
                        "resources",
                        obj("requests", dice.maybe(0.7, () -> requests), "limits", dice.maybe(0.7, () -> limits))));
    }
}
