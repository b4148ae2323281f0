package dev.slurmstack.status;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Slinky;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.ToolFailure;
import dev.slurmstack.verify.Kubectl;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mockito.Mockito;

/** `status` against a mock of the cluster's client. The live suite runs it on a cluster. */
class StatusTest {
    private static final String STACK = """
            name: t
            eks: {region: us-east-1, version: "1.35"}
            pools:
              system: {role: system, instanceType: m7i.xlarge, size: 1}
              gpu: {instanceType: p5.48xlarge, size: 3}
            """;
    private static final String READY = "{conditions: [{type: Ready, status: 'True'}]}";

    private final Kubectl kubectl = Mockito.spy(new Kubectl(Path.of("/nonexistent/kubectl"), "lab", "slurm"));
    private final List<KubeObject> pods = new ArrayList<>(
            List.of(pod("slurm-login-main-1", "login", READY), worker(0, READY), worker(1, READY), worker(2, READY)));
    private final List<KubeObject> nodes = new ArrayList<>(List.of(
            node("s", "system", READY), node("a", "gpu", READY), node("b", "gpu", READY), node("c", "gpu", READY)));

    private static KubeObject pod(String name, String app, String status) {
        return KubeObject.of(
                "v1",
                "Pod",
                "slurm",
                name,
                obj("metadata", obj("labels", obj(Labels.APP, app)), "status", Stacks.yaml(status)));
    }

    private static KubeObject worker(int index, String status) {
        return pod("slurm-worker-gpu-" + index, "slurmd", status)
                .with(obj(
                        "metadata",
                        obj("labels", obj(Labels.INSTANCE, "slurm-worker-gpu")),
                        "spec",
                        obj("hostname", "gpu-" + index, "nodeName", "a")));
    }

    private static KubeObject node(String name, String pool, String status) {
        return KubeObject.of(
                "v1",
                "Node",
                "",
                name,
                obj("metadata", obj("labels", obj(Labels.POOL, pool)), "status", Stacks.yaml(status)));
    }

    @BeforeEach
    void aHealthyCluster() {
        Mockito.doReturn(List.of()).when(kubectl).list(Mockito.any(), Mockito.any());
        Mockito.doReturn(pods).when(kubectl).list("pods", "slurm");
        Mockito.doReturn(nodes).when(kubectl).list("nodes", "slurm");
        Mockito.doReturn(List.of(KubeObject.of(
                        Slinky.API_VERSION, "NodeSet", "slurm", "slurm-worker-gpu", obj("spec", obj("replicas", 3)))))
                .when(kubectl)
                .list("nodesets." + Slinky.GROUP, "slurm");
        Mockito.doReturn(List.of("starting", "no licence")).when(kubectl).log(Mockito.any(), Mockito.any());
        slurmSays(0, "node|gpu-0|idle|none");
    }

    private void slurmSays(int status, String text) {
        Mockito.doReturn(new Exec.Result(status, text, ""))
                .when(kubectl)
                .run(Mockito.any(), Mockito.any(), Mockito.any());
    }

    private Status status() {
        return new Status(Stacks.plan(STACK), kubectl);
    }

    @Test
    void oneScreenHasThePoolsTheQueueTheFaultsAndTheCost() {
        slurmSays(0, """
                Welcome to the cluster
                node|gpu-0|mixed|none
                node|gpu-0|mixed|none
                node|gpu-1|idle|none
                node|gpu-2|drained|fan | \u001b[2Jbroken
                jobs|1|7|RUNNING|gpu|None
                jobs|40|9_1|PENDING|gpu|AssocGrpGRES
                """);
        assertThat(status().text()).isEqualTo("""
                POOL  WANTED  READY  BUSY  IDLE  DRAINED
                gpu   3       3      1     1     1

                Jobs: 1 running, 40 pending.
                  40 jobs in gpu (AssocGrpGRES). Their user or account is at a limit, or they ask for more than it allows.
                    Next: sacctmgr show associations

                Unhealthy:
                  SlurmNode/gpu-2
                    It is drained: fan |  [2Jbroken
                    Next: scontrol update NodeName=gpu-2 State=RESUME

                Cost: $165.32 an hour, of which $110.08 (67%) is for workers with no job. Prices are on-demand in us-east-1 on 2026-07-20.
                """);
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {conditions: [{type: PodScheduled, status: 'False', message: 'Insufficient cpu. preemption: none'}]} | It is Pending: Insufficient cpu. | describe pod slurm-worker-gpu-0
            {conditions: [{type: ContainersReady, status: 'True'}]} | Its Node a does not answer. | describe node a
            {containerStatuses: [{name: d, state: {waiting: {reason: ErrImagePull, message: no such tag}}}]} | Its container d is in ErrImagePull: no such tag | describe pod slurm-worker-gpu-0
            {containerStatuses: [{name: d, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 9}}}]} | Its container d exits with status 9. Its log says: starting / no licence | logs slurm-worker-gpu-0 -c d
            {initContainerStatuses: [{name: i, state: {terminated: {exitCode: 0}}}], containerStatuses: [{name: d, state: {terminated: {exitCode: 137, reason: OOMKilled}}}]} | Its container d ran out of memory. Its log says: starting / no licence | logs slurm-worker-gpu-0 -c d
            {initContainerStatuses: [{name: i, state: {running: {}}}], containerStatuses: [{name: d, state: {waiting: {reason: PodInitializing}}}]} | Its container i runs and is not ready. Its log says: starting / no licence | logs slurm-worker-gpu-0 -c i
            {phase: Failed, message: The node was low on memory.} | The node was low on memory. | describe pod slurm-worker-gpu-0
            """)
    void aPodsFaultIsNamedOnceWithTheNextCommand(String state, String cause, String next) {
        pods.set(1, worker(0, state));
        slurmSays(0, "node|gpu-0|down*|Not responding");
        assertThat(status().ailments).singleElement().satisfies(ailment -> {
            assertThat(ailment.cause()).isEqualTo(cause);
            assertThat(ailment.next()).startsWith("kubectl --context lab ").endsWith(next);
        });
    }

    @Test
    void whileSlurmIsDownTheRestIsStillTold() {
        pods.add(pod(
                        "slurm-controller-0",
                        "slurmctld",
                        "{containerStatuses: [{name: slurmctld, state: {running: {}}}]}")
                .with(obj("spec", obj("containers", arr(obj("name", "logfile"))))));
        Mockito.doReturn(List.of("[1] fatal: bad plugin", "[2] fatal: bad plugin", "[3] bye"))
                .when(kubectl)
                .log(Mockito.any(), Mockito.eq("logfile"));
        slurmSays(1, "Unable to contact slurm controller");
        Status status = status();
        assertThat(status.text())
                .contains(
                        "gpu   3       3      ?     ?     ?",
                        "Its log says: fatal: bad plugin\n",
                        "-c logfile",
                        "Cost: $165.32 an hour. ",
                        "Not read: Slurm's nodes and queue: the controller does not answer (Unable to contact");
        assertThat(status.toJson().has("queue")
                        || status.toJson().at("/pools/0").has("idle"))
                .isFalse();
    }

    @Test
    void nodesAndMissingPodsAreNamedAndOtherPeoplesPodsAreNot() {
        nodes.set(
                1,
                node("a", "gpu", "{conditions: [{type: Ready, status: Unknown, message: Kubelet stopped posting.}]}"));
        nodes.set(2, nodes.get(2).with(obj("spec", obj("unschedulable", true))));
        nodes.add(node("theirs", "other", "{}"));
        pods.set(3, pod("notebook", "theirs", "{}"));
        pods.add(pod("slurm-ready-x", "slurm-ready", "{phase: Succeeded}"));
        assertThat(status().ailments)
                .map(ailment -> ailment.object() + " " + ailment.cause())
                .containsExactly(
                        "Node/a It is not ready: Kubelet stopped posting.",
                        "Node/b It is cordoned, so it takes no pod and no new job.",
                        "NodeSet/slurm-worker-gpu The operator has made 2 of its 3 pods.");
    }

    @Test
    void aNodeThatTheKeeperIsEmptyingIsNotToBeUncordonedAndARoutineCheckIsNoFault() {
        nodes.set(
                2,
                nodes.get(2)
                        .with(
                                (ObjectNode)
                                        Stacks.yaml(
                                                "{metadata: {annotations: {slurmstack.dev/replace: 'Health check efa: down'}}, spec: {unschedulable: true}}")));
        slurmSays(0, "node|gpu-0|drained|Active checks are running");
        assertThat(status().ailments).singleElement().satisfies(ailment -> {
            assertThat(ailment.cause()).isEqualTo("It is to be replaced. Health check efa: down");
            assertThat(ailment.next()).endsWith("describe node b");
        });
    }

    @Test
    void aLargePoolThatFailsAlikeStaysOnOneScreen() {
        IntStream.range(3, 500)
                .forEach(index -> pods.add(
                        worker(index, "{containerStatuses: [{name: d, state: {terminated: {exitCode: 1}}}]}")));
        Mockito.doThrow(new ToolFailure("nodes is forbidden")).when(kubectl).list("nodes", "slurm");
        Status status = status();
        assertThat(status.text().lines())
                .hasSizeLessThan(24)
                .contains("Not read: The Nodes: nodes is forbidden")
                .anyMatch(line -> line.startsWith("Cost: unknown"));
        assertThat(status.toJson().path("unhealthy")).hasSize(497);
        Mockito.verify(kubectl, Mockito.atMost(12)).log(Mockito.any(), Mockito.any());
    }
}
