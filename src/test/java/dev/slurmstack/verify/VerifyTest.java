package dev.slurmstack.verify;

import static dev.slurmstack.data.Json.obj;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.eks.Vendor;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.support.Cli;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Tool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mockito.Mockito;

/** `verify` against a mock of the cluster's client. The live suite runs it on a cluster. */
class VerifyTest {
    private final Kubectl kubectl = Mockito.mock(Kubectl.class);

    private void answers(String part, int status, String out, String err) {
        Mockito.doReturn(new Exec.Result(status, out, err))
                .when(kubectl)
                .run(Mockito.any(), Mockito.any(), Mockito.contains(part));
    }

    private List<Verdict> verify(String stack, String state) {
        Mockito.when(kubectl.pods("login"))
                .thenReturn(List.of(KubeObject.of("v1", "Pod", "hpc", "slurm-login-1", obj())));
        answers("sinfo", 0, "node|cpu-0|cpu|" + state + "|none\nnode|cpu-1|cpu|drained|bad fan\n", "");
        answers("mktemp", 0, "login=pretrain 2001 2001\nhome=/home/pretrain\nwrites=yes\n", "");
        List<Verdict> verdicts = new ArrayList<>();
        new Verifier(Stacks.plan(stack), kubectl, verdicts::add).run();
        return verdicts;
    }

    @Test
    void onABusyClusterItStartsNoJob() {
        answers("", 0, "mount:/home=rw", "");
        assertThat(verify(Stacks.text("kind"), "allocated"))
                .noneMatch(verdict -> verdict.status() == Verdict.Status.FAILED)
                .map(Verdict::text)
                .anyMatch(line -> line.contains("cpu-1 is drained (bad fan)"))
                .anyMatch(line -> line.startsWith("skipped  job  cpu: Slurm would accept"));
        Mockito.verify(kubectl, Mockito.never()).run(Mockito.any(), Mockito.any(), Mockito.contains("srun"));
    }

    @Test
    void aRefusedJobFailsWithTheReasonAndARemedy() {
        answers("", 0, "mount:/home=rw", "");
        answers("--test-only", 1, "", "Memory specification can not be satisfied");
        List<Verdict> verdicts = verify(Stacks.text("kind"), "mixed");
        assertThat(verdicts)
                .filteredOn(verdict -> verdict.status() == Verdict.Status.FAILED)
                .singleElement()
                .asString()
                .contains("Memory specification");
        assertThat(verdicts)
                .allMatch(verdict -> (verdict.status() == Verdict.Status.PASSED)
                        == verdict.remedy().isEmpty());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            orchestrator=answers topology=top.leaf.cpu-0               | PASSED
            topology=top.other.cpu-0                                   | FAILED
            orchestrator=answers lacks=/opt/a.so topology=cpu-0        | FAILED
            """)
    void featuresJudgeWhatAJobSees(String facts, Verdict.Status status) {
        answers("", 0, "", "");
        answers("sacct", 0, "COMPLETED|research", "");
        answers("look-around", 0, ("job=1 node=cpu-0 " + facts).replace(' ', '\n'), "");
        ObjectNode worker = obj(
                "metadata",
                obj("annotations", obj(Slinky.TOPOLOGY_ANNOTATION, "default:top:leaf")),
                "spec",
                obj("hostname", "cpu-0"));
        Mockito.when(kubectl.pods("slurmd"))
                .thenReturn(List.of(KubeObject.of("v1", "Pod", "hpc", "slurm-worker-cpu-0", worker)));
        String more = """
                topology: {source: pools}
                torchpass: {enabled: true, payloadImage: a:1, sidecarImage: a:1, spankPlugin: /opt/a.so, profile: "true"}
                """;
        assertThat(verify(Stacks.text("kind") + more, "idle"))
                .filteredOn(verdict -> verdict.check().matches("topology|torchpass")
                        && verdict.subject().equals("cpu"))
                .map(Verdict::status)
                .containsExactly(status, status);
    }

    @Test
    void itNeverGuessesAContextAndReachesOnlyTheOneItIsGiven(@TempDir Path folder) {
        RealParts.tool(Tool.KUBECTL);
        Path kubeconfig = folder.resolve("config");
        TextFiles.write(kubeconfig, """
                current-context: current
                clusters: [{name: a, cluster: {server: "https://127.0.0.1:1"}}, {name: b, cluster: {server: "https://127.0.0.1:2"}}]
                users: [{name: u, user: {token: t}}]
                contexts: [{name: current, context: {cluster: a, user: u}}, {name: other, context: {cluster: b, user: u}}]
                """);
        Function<String, Exec.Result> verify = arguments -> Cli.launcher("verify")
                .followedBy(List.of(arguments.split(" ")))
                .with(Map.of("KUBECONFIG", kubeconfig.toString()))
                .run();
        Exec.Result none = verify.apply("stacks/dev.yaml");
        Exec.Result unknown = verify.apply("stacks/kind.yaml --context=othr");
        assertThat(List.of(none.status(), unknown.status())).containsOnly(2);
        assertThat(none.err()).contains("names no context", "--context slurm-dev.");
        assertThat(unknown.err()).contains("Did you mean other?");

        Exec.Result down = verify.apply("stacks/kind.yaml --context=other --format=json");
        assertThat(down.status()).isEqualTo(1);
        assertThat(down.err()).startsWith("Verifying kind in the context other, namespace hpc.");
        assertThat(Stacks.yaml(down.out()).at("/checks/0/message").asText()).contains("127.0.0.1:2");
    }

    @Test
    void whatAJobSeesIsJudged() {
        String seen = Exec.of(List.of(
                        "bash", "-c", Sight.command(Stacks.file(Stacks.EKS).spec())))
                .with(Map.of("ROCR_VISIBLE_DEVICES", "3"))
                .run()
                .out();
        Sight here = Sight.read("gpu", seen);
        Function<String, Sight> with = lines -> Sight.read("gpu", seen + lines);
        assertThat(Stream.of(
                                here.mounts(Map.of("/proc", true)),
                                with.apply("memlock=unlimited").lockedMemory(true),
                                with.apply("shm=1048576").sharedMemory(Quantity.parse("1Gi")),
                                with.apply("open:/dev/dri/renderD=1").accelerator(Vendor.AMD))
                        .map(Verdict::status))
                .containsOnly(Verdict.Status.PASSED);
        assertThat(Stream.of(
                                here.mounts(Map.of("/proc", false)),
                                here.mounts(Map.of("/none", true)),
                                with.apply("memlock=8192").lockedMemory(true),
                                with.apply("shm=65536").sharedMemory(Quantity.parse("1Gi")),
                                with.apply("open:/dev/nvidia=0\nCUDA_VISIBLE_DEVICES=0")
                                        .accelerator(Vendor.NVIDIA),
                                with.apply("open:/dev/neuron=1").accelerator(Vendor.NEURON))
                        .map(Verdict::status))
                .containsOnly(Verdict.Status.FAILED);
    }
}
