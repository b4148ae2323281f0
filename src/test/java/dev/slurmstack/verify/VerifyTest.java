package dev.slurmstack.verify;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.support.Cli;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** `verify` against a stand-in for kubectl. The live suite runs it on a cluster. */
class VerifyTest {
    private static final String KUBECTL = """
            #!/bin/bash
            echo "$*" >>"$0.log"
            case $* in
            config*) echo kind-slurmstack; echo other ;;
            *"get pods"*) echo '{"items": [{"metadata": {"name": "slurm-login-1"}, "status": {"conditions": [{"type": "Ready", "status": "True"}]}}]}' ;;
            *sinfo*) echo "node|cpu-0|cpu|$STATE|none"; echo "node|cpu-1|cpu|drained|bad fan" ;;
            *--test-only*) [ -z "$REFUSAL" ] || { echo "$REFUSAL" >&2; exit 1; } ;;
            *look-around*) echo mount:/home=rw ;;
            *mktemp*) printf 'login=pretrain 2001 2001\\nhome=/home/pretrain\\nwrites=yes\\n' ;;
            esac
            """;

    @TempDir
    Path folder;

    private Exec.Result verify(String state, String refusal, String... arguments) {
        Folders.script(folder.resolve("kubectl"), KUBECTL);
        return Cli.launcher("verify")
                .followedBy(List.of(arguments))
                .with(Map.of("PATH", folder + ":" + System.getenv("PATH"), "STATE", state, "REFUSAL", refusal))
                .run();
    }

    @Test
    void onABusyClusterItStartsNoJobAndNamesTheContextInEveryCall() {
        Exec.Result result = verify("allocated", "", "stacks/kind.yaml", "--context=other");
        assertThat(result.status()).as(result.output()).isZero();
        assertThat(result.out())
                .startsWith("Verifying kind in the context other, namespace hpc.")
                .contains("cpu-1 is drained (bad fan)", "skipped  job  cpu: Slurm would accept");
        String calls = TextFiles.read(folder.resolve("kubectl.log"), TextFiles.MEBIBYTE);
        assertThat(calls).doesNotContain("srun");
        assertThat(calls.lines().filter(line -> line.matches(".*( exec | get pods).*")))
                .isNotEmpty()
                .allMatch(line -> line.startsWith("--context=other --namespace=hpc "));
    }

    @Test
    void aRefusedJobIsStatusOneWithTheReasonAndARemedy() {
        Exec.Result result =
                verify("mixed", "Memory specification can not be satisfied", "stacks/kind.yaml", "--format=json");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("context kind-slurmstack");
        List<JsonNode> checks = Json.items(Stacks.yaml(result.out()).path("checks"));
        assertThat(checks)
                .filteredOn(check -> check.path("status").asText().equals("failed"))
                .singleElement()
                .asString()
                .contains("Memory specification");
        assertThat(checks)
                .allMatch(check -> check.path("status").asText().equals("passed")
                        == check.path("remedy").asText().isEmpty());
    }

    @Test
    void itNeverGuessesAContext() {
        Exec.Result none = verify("idle", "", "stacks/dev.yaml");
        Exec.Result unknown = verify("idle", "", "stacks/kind.yaml", "--context=othr");
        assertThat(List.of(none.status(), unknown.status())).containsOnly(2);
        assertThat(none.err()).contains("names no context");
        assertThat(unknown.err()).contains("Did you mean other?");
        assertThat(folder.resolve("kubectl.log")).hasContent("config get-contexts --output=name");
    }

    @Test
    void whatAJobSeesIsJudged() {
        String seen = Exec.of(List.of(
                        "bash", "-c", Sight.command(Stacks.file(Stacks.EKS).spec())))
                .with(Map.of("SLURM_TOPOLOGY_ADDR", "top.leaf.gpu-0", "SLURMD_NODENAME", "gpu-0"))
                .run()
                .out();
        Sight here = Sight.read("gpu", seen);
        Function<String, Sight> with = lines -> Sight.read("gpu", seen + lines);
        assertThat(Stream.of(
                                here.mounts(Map.of("/proc", true)),
                                here.topology("default:top:leaf"),
                                with.apply("memlock=unlimited").lockedMemory(true),
                                with.apply("shm=1048576").sharedMemory(Quantity.parse("1Gi")),
                                with.apply("open:/dev/nvidia=1\nvisible:gpu=0").accelerator(Vendor.NVIDIA),
                                with.apply("orchestrator=answers").torchPass())
                        .map(Verdict::status))
                .containsOnly(Verdict.Status.PASSED);
        assertThat(Stream.of(
                                here.mounts(Map.of("/proc", false)),
                                here.mounts(Map.of("/none", true)),
                                here.topology("default:top:other"),
                                with.apply("memlock=8192").lockedMemory(true),
                                with.apply("shm=65536").sharedMemory(Quantity.parse("1Gi")),
                                with.apply("open:/dev/nvidia=0\nvisible:gpu=0").accelerator(Vendor.NVIDIA),
                                with.apply("open:/dev/neuron=1").accelerator(Vendor.NEURON),
                                with.apply("lacks=/opt/a.so\norchestrator=answers")
                                        .torchPass(),
                                here.torchPass())
                        .map(Verdict::status))
                .containsOnly(Verdict.Status.FAILED);
    }
}
