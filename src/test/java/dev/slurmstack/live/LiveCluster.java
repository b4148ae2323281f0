package dev.slurmstack.live;

import static dev.slurmstack.data.Json.obj;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.plan.Names;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Tool;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The cluster that the environment names: three nodes that run containers, and on which no stack is deployed. */
record LiveCluster(Path kubeconfig, String registry, Set<String> lacks) {
    static final String NAMESPACE = "hpc";
    private static final String NPU = "stand-in.example.com/npu";
    private static final String KINDS =
            "namespaces,customresourcedefinitions,clusterroles,clusterrolebindings,validatingwebhookconfigurations,"
                    + "mutatingwebhookconfigurations,pods,deployments,statefulsets,jobs,services,configmaps,secrets,serviceaccounts,"
                    + "priorityclasses,persistentvolumeclaims,roles,rolebindings,poddisruptionbudgets";

    static LiveCluster fromEnvironment() {
        Optional<String> kubeconfig = RealParts.TOOLS.variable("SLURMSTACK_LIVE_KUBECONFIG");
        Optional<String> registry = RealParts.TOOLS.variable("SLURMSTACK_LIVE_REGISTRY");
        if (kubeconfig.isEmpty() || registry.isEmpty()) {
            var missing = new AssertionError(
                    "Set SLURMSTACK_LIVE_KUBECONFIG to the kubeconfig of a throwaway cluster, and SLURMSTACK_LIVE_REGISTRY to a registry with its images (docs/testing.md).");
            missing.setStackTrace(new StackTraceElement[0]);
            throw missing;
        }
        return new LiveCluster(
                Path.of(kubeconfig.get()).toAbsolutePath(),
                registry.get(),
                Set.of(RealParts.TOOLS
                        .variable("SLURMSTACK_LIVE_LACKS")
                        .orElse("")
                        .split(" *, *")));
    }

    Exec command(String... arguments) {
        return Exec.of(RealParts.tool(Tool.KUBECTL), "--kubeconfig=" + kubeconfig, "--namespace=" + NAMESPACE)
                .followedBy(List.of(arguments))
                .within(Duration.ofMinutes(6));
    }

    String kubectl(String... arguments) {
        Exec.Result result = command(arguments).run();
        assertThat(result.status())
                .as("kubectl %s: %s", List.of(arguments), result.output())
                .isZero();
        return result.out().strip();
    }

    void apply(String manifests) {
        Exec.Result result = command("apply", "--server-side", "--filename=-")
                .reading(manifests)
                .run();
        assertThat(result.status()).as(result.output()).isZero();
    }

    String field(String object, String path) {
        return kubectl("get", object, "--output=jsonpath={" + path + "}");
    }

    /** Gives it the labels, the namespace and the claim of stacks/kind.yaml, where it lacks them. */
    void prepare() {
        assertThat(kubectl("get", "namespace", Names.SYSTEM_NAMESPACE, "--ignore-not-found"))
                .as("a stack is deployed on this cluster already")
                .isEmpty();
        if (kubectl("get", "nodes", "--selector=role=cpu", "--output=name").isEmpty()) {
            List<String> nodes = kubectl(
                            "get", "nodes", "--selector=!node-role.kubernetes.io/control-plane", "--output=name")
                    .lines()
                    .toList();
            assertThat(nodes).as("the nodes that take pods").hasSizeGreaterThan(2);
            kubectl("label", nodes.get(0), "role=system");
            kubectl("label", nodes.get(1), nodes.get(2), "role=cpu");
        }
        apply(KubeObject.namespace(NAMESPACE).json().toString());
        if (kubectl("get", "persistentvolumeclaim", "home", "--ignore-not-found")
                .isEmpty()) {
            apply("""
                    apiVersion: v1
                    kind: PersistentVolumeClaim
                    metadata: {name: home}
                    spec: {accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}}
                    """);
        }
        kubectl("wait", "--for=delete", "pods", "--selector=app.kubernetes.io/part-of=slurm", "--timeout=2m");
        kubectl("wait", "--for=create", "serviceaccount/default", "configmap/kube-root-ca.crt");
    }

    /** An API server with no certificate for its proxy hands the HPA's questions to KEDA as nobody's. */
    void letTheAutoscalerReadMetrics() {
        if (lacks.contains("aggregation")) {
            apply("""
                    apiVersion: rbac.authorization.k8s.io/v1
                    kind: ClusterRole
                    metadata: {name: test-metrics}
                    rules:
                    - {apiGroups: [external.metrics.k8s.io], resources: ["*"], verbs: [get, list]}
                    - {nonResourceURLs: [/apis, /apis/*], verbs: [get]}
                    ---
                    apiVersion: rbac.authorization.k8s.io/v1
                    kind: ClusterRoleBinding
                    metadata: {name: test-metrics}
                    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: test-metrics}
                    subjects: [{apiGroup: rbac.authorization.k8s.io, kind: User, name: "system:anonymous"}]
                    """);
        }
    }

    /** What a stack could leave behind. */
    List<String> inventory() {
        return kubectl(
                        "get",
                        KINDS,
                        "--all-namespaces",
                        "--no-headers",
                        "--output=custom-columns=:.kind,:.metadata.namespace,:.metadata.name")
                .lines()
                .map(line -> line.replaceAll(" +", " "))
                // kind makes a short-lived pod there for each volume.
                .filter(line -> !line.contains(" local-path-storage "))
                .toList();
    }

    /** @param verb stop or start */
    void kubelet(String verb, String node) {
        String command = RealParts.TOOLS
                .variable("SLURMSTACK_LIVE_KUBELET")
                .orElse("docker exec \"$2\" systemctl \"$1\" kubelet");
        Exec.Result result =
                Exec.of(List.of("sh", "-c", command, "sh", verb, node)).run();
        assertThat(result.status())
                .as("SLURMSTACK_LIVE_KUBELET, %s: %s", command, result.output())
                .isZero();
    }

    /** What stacks/kind.yaml needs in order to run here. */
    ObjectNode particulars() {
        return Json.merge(
                obj("existing", obj("context", kubectl("config", "current-context"))),
                Json.when(lacks.contains("cgroups"), Stacks.yaml("""
                        slurmConf: {ProctrackType: proctrack/linuxproc, TaskPlugin: task/none, JobAcctGatherType: jobacct_gather/linux, PrologFlags: Alloc}
                        values: {slurm: {configFiles: {cgroup.conf: CgroupPlugin=disabled}}}
                        """)),
                Json.when(lacks.contains("cert-manager"), Stacks.yaml("""
                        certManager: existing
                        values: {slurm-operator: {certManager: {enabled: false}}}
                        """)));
    }

    /** Gives each worker's node two stand-in devices, and says how a stack uses them. */
    String offerAccelerators() {
        kubectl("get", "nodes", "--selector=role=cpu", "--output=name")
                .lines()
                .forEach(node -> kubectl(
                        "patch",
                        node,
                        "--subresource=status",
                        "--type=merge",
                        "--patch=" + obj("status", obj("capacity", obj(NPU, "2"), "allocatable", obj(NPU, "2")))));
        return """
                pools:
                  cpu:
                    allocatable: {%1$s: 2}
                    accelerator: {vendor: ascend, resource: %1$s}
                    initScript: ln -s null /dev/davinci0; ln -s zero /dev/davinci1
                """.formatted(NPU);
    }
}
