package dev.slurmstack.rehearsal;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.charts.Slinky;
import dev.slurmstack.eks.NetworkLayers;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.rehearsal.cluster.AgentRun;
import dev.slurmstack.rehearsal.cluster.Api;
import dev.slurmstack.rehearsal.cluster.ControlPlane;
import dev.slurmstack.rehearsal.providers.AwsStandIn;
import dev.slurmstack.rehearsal.slurm.LocalController;
import dev.slurmstack.rehearsal.slurm.SlurmInstall;
import dev.slurmstack.rehearsal.slurm.TrialFiles;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Daemon;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Sandbox;
import dev.slurmstack.tools.Tool;
import dev.slurmstack.tools.ToolFailure;
import dev.slurmstack.tools.Waits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The agent's real script against the real API server, with only the rights that the plan gives it. */
class NodeAgentTest {
    private static final String CORDON = "slinky.slurm.net/node-cordon";
    private static final String RACKS = """
            name: t
            existing: {context: c}
            pools:
              w: {size: 3, labels: {pool: w}, allocatable: {cpu: 64, memory: 64Gi}}
            drainMirror: true
            """;

    private final Sandbox sandbox = new Sandbox();
    private final ControlPlane plane = RealParts.controlPlane(sandbox);
    private final Api api = plane.api();

    @AfterEach
    void stop() {
        sandbox.close();
    }

    private Exec deploy(Plan plan) {
        api.apply(KubeObject.namespace(plan.namespace()));
        plan.agent().forEach(part -> api.apply(part.object().orElseThrow()));
        return AgentRun.of(sandbox, plane, plan.namespace(), () -> RealParts.tool(Tool.KUBECTL))
                .orElseThrow()
                .with(Map.of("POLL_SECONDS", "0.2"));
    }

    private void once(Exec agent) {
        Waits.retry(Duration.ofSeconds(10), () -> {
            Exec.Result result = sandbox.run(agent.with(Map.of("ONCE", "true")));
            if (!result.succeeded()) {
                throw new ToolFailure(result.output());
            }
        });
    }

    private KubeObject node(String name, String... labels) {
        return api.apply(KubeObject.of("v1", "Node", "", name, obj("metadata", obj("labels", obj((Object[]) labels)))));
    }

    private void awaitAnnotation(KubeObject node, String key, String value) {
        Waits.until(
                Duration.ofSeconds(60),
                () -> api.get(node).orElseThrow().annotation(key).equals(value));
        assertThat(api.get(node).orElseThrow().annotation(key)).isEqualTo(value);
    }

    @Test
    void followsNodesAndDrainsAndOutlivesARefusal() {
        Plan plan = Stacks.plan(RACKS + "topology: {source: nodeLabels, labels: [row, example.com/rack]}\n");
        Daemon agent = sandbox.serve("agent", deploy(plan));
        KubeObject other = node("other", "pool", "elsewhere");
        KubeObject node = node("n", "pool", "w", "row", "a");
        awaitAnnotation(node, Slinky.TOPOLOGY_ANNOTATION, "default:root:w-unlabelled");
        node("n", "pool", "w", "row", "a", "example.com/rack", "1.5");
        awaitAnnotation(node, Slinky.TOPOLOGY_ANNOTATION, "default:root:root_a:root_a_1-5");

        KubeObject worker = api.apply(KubeObject.of(
                "v1",
                "Pod",
                plan.namespace(),
                "w-0",
                obj(
                        "metadata",
                        obj("labels", obj(Labels.APP, "slurmd")),
                        "spec",
                        obj(
                                "nodeName",
                                "n",
                                "serviceAccountName",
                                Names.AGENT,
                                "containers",
                                arr(obj("name", "slurmd", "image", "i"))))));
        Consumer<String> state = states -> api.patchStatus(
                worker,
                obj(
                        "conditions",
                        Arrays.stream(states.split(" "))
                                .map(name -> obj("type", "SlurmNodeState" + name, "status", "True"))
                                .toList()));
        state.accept("Allocated Drain");
        awaitAnnotation(node, CORDON, "true");

        // While it may not list pods, it must not take them to be gone.
        KubeObject binding =
                KubeObject.of("rbac.authorization.k8s.io/v1", "RoleBinding", plan.namespace(), Names.AGENT, obj());
        api.delete(binding);
        assertThat(Waits.until(
                        Duration.ofSeconds(60),
                        () -> agent.output().contains("cannot list resource \"pods\"")
                                && agent.output().strip().endsWith("Trying again.")))
                .isTrue();
        assertThat(api.get(node).orElseThrow().annotation(CORDON)).isEqualTo("true");
        state.accept("Idle");
        deploy(plan);
        awaitAnnotation(node, CORDON, "false");
        assertThat(api.get(node).orElseThrow().annotation(Slinky.TOPOLOGY_ANNOTATION))
                .endsWith("root_a_1-5");
        assertThat(api.get(other).orElseThrow().metadata().has("annotations")).isFalse();
    }

    @Test
    void theMirrorTakesBackItsOwnMarkAndLeavesAnothers() {
        Exec agent = deploy(Stacks.plan(RACKS));
        Function<String, KubeObject> marked =
                name -> KubeObject.of("v1", "Node", "", name, obj("metadata", obj("annotations", obj(CORDON, "true"))));
        KubeObject theirs = api.apply(marked.apply("theirs"));
        api.client()
                .resource(marked.apply("ours").json().toString())
                .fieldManager("slurmstack-node-cordon")
                .serverSideApply();
        once(agent);
        assertThat(api.get(marked.apply("ours")).orElseThrow().annotation(CORDON))
                .isEqualTo("false");
        assertThat(api.get(theirs).orElseThrow().annotation(CORDON)).isEqualTo("true");
    }

    @Test
    void aRackKeepsItsBlockWhenAnotherJoins() {
        Exec agent = deploy(Stacks.plan(RACKS + "topology: {source: nodeLabels, labels: [rack], blockSizes: [2]}\n"));
        node("m", "pool", "w", "rack", "x");
        once(agent);
        node("a", "pool", "w", "rack", "y");
        node("b", "pool", "w", "rack", "x");
        node("c", "pool", "w");
        once(agent);
        assertThat(api.list("v1", "Node"))
                .map(node -> node.name() + " " + node.annotation(Slinky.TOPOLOGY_ANNOTATION))
                .containsExactly(
                        "a default:w-block1", "b default:w-block0", "c default:w-unlabelled", "m default:w-block0");
    }

    @Test
    void with1024NodesAKillLosesNothingRestCausesNoWriteAndAJobStaysInOneLeaf() {
        String stack = Stacks.EKS
                + "  h100: {instanceType: p5.48xlarge, size: 1024}\ntopology: {source: nodeLabels}\ndrainMirror: true\n";
        Plan plan = Stacks.plan(stack);
        Exec agent = deploy(plan);
        List<KubeObject> launched = AwsStandIn.launch(plan.pool("h100").nodes());
        launched.parallelStream().forEach(api::create);
        Daemon killed = sandbox.serve("agent", agent);
        // The API server lists by name, and so does the agent.
        assertThat(Waits.until(
                        Duration.ofMinutes(2),
                        () -> !api.get(launched.get(0))
                                .orElseThrow()
                                .annotation(Slinky.TOPOLOGY_ANNOTATION)
                                .isEmpty()))
                .isTrue();
        killed.kill();
        assertThat(api.list("v1", "Node"))
                .anyMatch(node -> node.annotation(Slinky.TOPOLOGY_ANNOTATION).isEmpty());
        once(agent);
        List<KubeObject> nodes = new ArrayList<>(api.list("v1", "Node"));
        assertThat(nodes)
                .hasSize(1024)
                .allMatch(node -> node.annotation(Slinky.TOPOLOGY_ANNOTATION)
                        .endsWith(node.labels().get(NetworkLayers.USUAL.get(2))));

        // A patch that changes nothing leaves no trace in the object, so the API server's own count is asked.
        Supplier<List<String>> writes = () -> api.client()
                .raw("/metrics")
                .lines()
                .filter(line ->
                        line.matches("apiserver_request_total.*resource=\"nodes\".*verb=\"(APPLY|PATCH|PUT)\".*"))
                .toList();
        List<String> before = writes.get();
        once(agent);
        assertThat(writes.get()).isNotEmpty().isEqualTo(before);

        // Workers land on Nodes in no order, so their names say nothing of their leaves.
        Collections.shuffle(nodes, new Random(1));
        List<TrialFiles.Worker> workers = IntStream.range(0, nodes.size())
                .mapToObj(index -> new TrialFiles.Worker(
                        "h100-" + index,
                        192,
                        1_900_000,
                        "Features=h100 Gres=gpu:8",
                        nodes.get(index).annotation(Slinky.TOPOLOGY_ANNOTATION)))
                .toList();
        Map<String, String> files = new HashMap<>();
        Stacks.model(stack).slurm().get(0).files().forEach((name, file) -> files.put(name, file.text()));
        SlurmInstall slurm = RealParts.slurm();
        try (var controller = new LocalController(
                sandbox, slurm, TrialFiles.of(files, workers, slurm.version()).files())) {
            assertThat(controller.refusal()).isEmpty();
            IntFunction<Long> leavesOfJob = size -> controller.place("h100", size).orElseThrow().names().stream()
                    .map(name -> workers.get(Integer.parseInt(name.substring("h100-".length())))
                            .topology())
                    .distinct()
                    .count();
            assertThat(List.of(leavesOfJob.apply(4), leavesOfJob.apply(16), leavesOfJob.apply(32)))
                    .containsExactly(1L, 1L, 2L);
        }
    }
}
