package dev.slurmstack.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.support.Cli;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The lists are model-written, in the shape that each kind of cluster prints. */
class FromNodesTest {
    @TempDir
    Path folder;

    private static Path list(String name) {
        return Path.of("src/test/resources/nodes", name + ".yaml");
    }

    private Path stackOf(Path nodes) {
        Exec.Result made = Cli.run("init", folder.resolve("project"), "--from-nodes", nodes, "--context", "lab");
        assertThat(made.status()).as(made.output()).isZero();
        Path stack = folder.resolve("project/stacks/dev.yaml");
        Exec.Result checked = Cli.run("check", stack, "--nodes", nodes);
        assertThat(checked.status()).as(checked.output()).isZero();
        return stack;
    }

    private static JsonNode pools(Path stack) {
        return Stacks.yaml(TextFiles.read(stack, TextFiles.MEBIBYTE)).path("pools");
    }

    @Test
    void eks() {
        Path stack = stackOf(list("eks"));
        assertThat(pools(stack)).isEqualTo(Stacks.yaml("""
                core:
                  role: system
                  size: 2
                  labels: {eks.amazonaws.com/nodegroup: core}
                  allocatable: {cpu: 3920m, memory: 15030000Ki, pods: "58"}
                h100:
                  size: 2
                  labels: {eks.amazonaws.com/nodegroup: H100}
                  taints: ["nvidia.com/gpu=true:NoSchedule"]
                  cpus: 192
                  allocatable: {cpu: 191450m, memory: 2040000001Ki, pods: "100", nvidia.com/gpu: "8", vpc.amazonaws.com/efa: "32"}
                  accelerator: {vendor: nvidia}
                """));
        assertThat(stack)
                .content()
                .contains(
                        "ip-10-0-1-3.ec2.internal is cordoned",
                        "ip-10-0-1-4.ec2.internal is not ready",
                        "ip-10-0-1-5.ec2.internal offers 7 of its 8");
    }

    @Test
    void gke() {
        JsonNode pools = pools(stackOf(list("gke")));
        assertThat(pools.propertyStream()
                        .map(pool -> pool.getKey() + " " + pool.getValue().path("size") + " "
                                + pool.getValue().path("role").asText()))
                .containsExactly("a100-n1 2 ", "default-pool 2 system", "highmem 1 ");
        assertThat(pools.at("/a100-n1/allocatable/memory").asText()).isEqualTo("160000001Ki");
        assertThat(Json.texts(pools.at("/a100-n1/taints"))).containsExactly("nvidia.com/gpu=present:NoSchedule");
    }

    @Test
    void kubeadm() {
        Path stack = stackOf(list("kubeadm"));
        JsonNode pools = pools(stack);
        assertThat(pools.propertyStream()
                        .map(pool -> pool.getKey() + " " + pool.getValue().path("size") + " "
                                + Json.textMap(pool.getValue().path("labels"))))
                .containsExactlyInAnyOrder(
                        "big-n1 1 {kubernetes.io/hostname=big-1}",
                        "gpu 2 {}",
                        "npu 1 {}",
                        "small-n1 1 {kubernetes.io/hostname=small-1}");
        assertThat(pools.at("/npu/accelerator"))
                .isEqualTo(Stacks.yaml("{vendor: ascend, resource: huawei.com/Ascend310P}"));
        assertThat(stack)
                .content()
                .contains("master belongs to the control plane", "gpu-3 is cordoned", "gpu-4 is not ready");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '{kind: List, items: []}'                                                                 | holds no Node
            'NAME STATUS ROLES'                                                                       | found plain text
            '{kind: Node, metadata: {name: a}, spec: {unschedulable: true}}'                          | a is cordoned
            '{kind: Node, metadata: {name: a}, status: {allocatable: {cpu: many}}}'                   | nodes.yaml:1
            """)
    void aListThatCannotServeWritesNothing(String text, String message) {
        Exec.Result result = Cli.run(
                "init", folder.resolve("project"), "--from-nodes", TextFiles.write(folder.resolve("nodes.yaml"), text));
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message);
        assertThat(folder.resolve("project")).doesNotExist();
    }
}
