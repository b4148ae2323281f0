package dev.slurmstack.placing;

import static dev.slurmstack.support.SmallChart.reads;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.charts.PostRender;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.NotChecked;
import dev.slurmstack.policy.model.Pod;
import dev.slurmstack.policy.rules.Report;
import dev.slurmstack.rehearsal.EngineRun;
import dev.slurmstack.rehearsal.Rehearsal;
import dev.slurmstack.rehearsal.Stage;
import dev.slurmstack.support.Checks;
import dev.slurmstack.support.Cli;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.SmallChart;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Charts of many shapes on a cluster whose every node is tainted. Helm renders them. */
class PlacingTest {
    private static final String POOLS = """
            name: t
            eks: {region: us-east-1, version: "1.35"}
            pools:
              system: {role: system, instanceType: m7i.xlarge, size: 2, taints: ["dedicated=system:NoSchedule"]}
              cpu: {instanceType: c7i.4xlarge, size: 2, taints: ["dedicated=cpu:NoExecute"]}
              gpu: {instanceType: g6e.12xlarge, size: 2, shmSize: 8Gi}
            """;
    private static final List<String> SYSTEM = List.of("system");
    private static final List<String> ALL = List.of("cpu", "gpu", "system");

    @TempDir
    Path folder;

    private SmallChart chart;

    @BeforeEach
    void startAChart() {
        chart = SmallChart.at(folder.resolve("mine"));
    }

    private String stack(String keys) {
        return POOLS + "releases: {mine: {chart: " + chart.folder() + ", namespace: tools, " + keys + "}}\n";
    }

    /** The model of a stack that the rules pass without a word. */
    private ClusterModel passing(String keys) {
        assertThat(Checks.summary(Stacks.check(stack(keys)))).isEmpty();
        return Stacks.model(stack(keys));
    }

    private Release sent(String keys) {
        return Stacks.release(Stacks.plan(stack(keys)), "mine");
    }

    private static List<String> poolsOf(ClusterModel model, String ref) {
        Pod pod = Stacks.workload(model, ref).pod();
        return model.nodes().stream()
                .filter(node -> pod.selects(node) && pod.untolerated(node).isEmpty())
                .map(Node::pool)
                .distinct()
                .sorted()
                .toList();
    }

    private static long workerCpu(ClusterModel model, String pool) {
        return Stacks.workload(model, "NodeSet/slurm-worker-" + pool)
                .pod()
                .requests()
                .get(Resources.CPU);
    }

    @Test
    void aChartThatReadsTheTopLevelIsSentWhatPlacementPathsWouldSend() {
        chart.pod("Deployment", "web", reads(""));
        assertThat(sent("")).isEqualTo(sent("placementPaths: ['']"));
        assertThat(poolsOf(passing(""), "Deployment/web")).isEqualTo(SYSTEM);
    }

    @Test
    void valuesAreFoundAtAnyDepthAndInSubcharts() {
        chart.values("{server: {pod: {tolerations: []}}, setup: {image: a}}")
                .pod("Deployment", "web", reads(".server.pod"))
                .pod("Hook", "setup", reads(".setup"))
                .file(
                        "Chart.yaml",
                        "{apiVersion: v2, name: mine, version: 1.0.0, dependencies: [{name: inner, version: 1.0.0, alias: logs}]}");
        SmallChart inner = SmallChart.at(folder.resolve("inner"))
                .values("{agent: {tolerations: []}}")
                .pod("DaemonSet", "agent", reads(".agent"));
        assertThat(Exec.of(
                                RealParts.helm().program(),
                                "package",
                                inner.folder().toString(),
                                "--destination",
                                chart.folder() + "/charts")
                        .run()
                        .succeeded())
                .isTrue();

        ClusterModel model = passing("");
        assertThat(poolsOf(model, "Deployment/web")).isEqualTo(SYSTEM);
        assertThat(poolsOf(model, "Job/setup")).isEqualTo(SYSTEM);
        assertThat(poolsOf(model, "DaemonSet/agent")).isEqualTo(ALL);
        assertThat(sent("").postRender()).isEqualTo(PostRender.NONE);
        assertThat(sent("").values().fieldNames()).toIterable().containsExactlyInAnyOrder("server", "setup", "logs");
    }

    @Test
    void aValueThatBothKindsReadPinsNoDaemonSet() {
        chart.pod("Deployment", "web", reads("")).pod("DaemonSet", "agent", reads(""));
        ClusterModel model = passing("");
        assertThat(poolsOf(model, "Deployment/web")).isEqualTo(SYSTEM);
        assertThat(poolsOf(model, "DaemonSet/agent")).isEqualTo(ALL);
    }

    @Test
    void aDaemonSetKeepsItsOwnSelectorAndTolerations() {
        chart.values("{nodeSelector: {slurmstack.dev/pool: gpu}, tolerations: [{key: theirs, operator: Exists}]}")
                .pod("DaemonSet", "agent", reads(""));
        ClusterModel model = passing("");
        assertThat(poolsOf(model, "DaemonSet/agent")).containsExactly("gpu");
        assertThat(Stacks.workload(model, "DaemonSet/agent").pod().spec().findValuesAsText("key"))
                .contains("theirs");
    }

    @Test
    void aSelectorOfTheReleaseNarrowsItsDaemonSet() {
        chart.pod("DaemonSet", "agent", reads(""));
        assertThat(poolsOf(passing("nodeSelector: {slurmstack.dev/pool: gpu}"), "DaemonSet/agent"))
                .containsExactly("gpu");
    }

    @Test
    void aDaemonSetWithNoNodeIsRefusedOnlyIfTheUserWroteItsSelector() {
        chart.values("{nodeSelector: {kubernetes.io/arch: arm64}}").pod("DaemonSet", "agent", reads(""));
        assertThat(Checks.summary(Stacks.check(stack("")))).containsExactly("advisory daemonset-reach DaemonSet/agent");
        assertThat(Checks.summary(Stacks.check(stack("nodeSelector: {slurmstack.dev/pool: gpus}"))))
                .contains("mandatory daemonset-reach DaemonSet/agent");
    }

    @Test
    void tolerationsInTheValuesAreAddedToOnlyWhereTheyFallShort() {
        chart.pod("DaemonSet", "agent", reads(""));
        String keys = "values: {tolerations: [{key: nvidia.com/gpu, operator: Exists}]}";
        assertThat(poolsOf(passing(keys), "DaemonSet/agent")).isEqualTo(ALL);

        chart.pod("Deployment", "agent", reads(""));
        assertThat(poolsOf(passing(keys), "Deployment/agent")).isEqualTo(SYSTEM);
        assertThat(sent(keys).values().findValuesAsText("key")).containsExactly("nvidia.com/gpu", "dedicated");
        String enough =
                "values: {tolerations: [{key: dedicated, value: system, effect: NoSchedule}, {key: more, operator: Exists}]}";
        assertThat(sent(enough)).isEqualTo(sent(enough + ", placementPaths: ['']"));
    }

    @Test
    void aSchemaThatForbidsOtherKeysIsObeyed() {
        chart.values("{server: {tolerations: [], nodeSelector: {}}}")
                .file("values.schema.json", "{\"additionalProperties\": false, \"properties\": {\"server\": {}}}")
                .pod("Deployment", "web", reads(".server"));
        assertThat(poolsOf(passing(""), "Deployment/web")).isEqualTo(SYSTEM);
    }

    @Test
    void aPodThatNoValueReachesGoesThroughThePostRenderer() {
        chart.pod("Deployment", "web", "enableServiceLinks: no").pod("DaemonSet", "agent", "");
        ClusterModel model = passing("");
        assertThat(poolsOf(model, "Deployment/web")).isEqualTo(SYSTEM);
        assertThat(poolsOf(model, "DaemonSet/agent")).isEqualTo(ALL);

        PostRender render = sent("").postRender();
        PostRenderer.install(render, folder);
        String untouched =
                "---\n# Source: a\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {mode: '0755'}\n";
        String plain = Exec.of(
                        RealParts.helm().program(), "template", chart.folder().toString())
                .run()
                .out();
        Exec.Result placed = Exec.of(folder.resolve(render.script().orElseThrow()))
                .reading(untouched + plain)
                .run();
        assertThat(placed.out())
                .startsWith(untouched)
                .contains("slurmstack.dev/role", "nvidia.com/gpu", "enableServiceLinks: false");
    }

    @Test
    void aHookThatNothingReachesIsRefusedWithTheWayOut() {
        chart.pod("Hook", "setup", "");
        assertThat(Stacks.check(stack("")).findings())
                .singleElement()
                .satisfies(finding ->
                        assertThat(finding.object() + " " + finding.fix()).contains("Job/setup", "hook"));
    }

    @Test
    void workersLeaveRoomForADaemonSetOnTheirPoolAlone() {
        chart.pod("DaemonSet", "agent", "nodeSelector: {slurmstack.dev/pool: gpu}", "1500m");
        ClusterModel without = Stacks.model(POOLS);
        ClusterModel with = passing("");
        assertThat(workerCpu(with, "gpu")).isEqualTo(workerCpu(without, "gpu") - 1500);
        assertThat(workerCpu(with, "cpu")).isEqualTo(workerCpu(without, "cpu"));
    }

    @Test
    void aDaemonSetThatWaitsForALabelGetsRoomOnlyIfSomethingMayAddIt() {
        chart.pod("DaemonSet", "agent", "nodeSelector: {example.com/found: 'true'}", "1");
        long whole = workerCpu(Stacks.model(POOLS), "gpu");
        assertThat(workerCpu(Stacks.model(stack("")), "gpu")).isEqualTo(whole);
        chart.role("patch", "nodes");
        assertThat(workerCpu(Stacks.model(stack("")), "gpu")).isEqualTo(whole - 1000);
    }

    @Test
    void workersLeaveRoomForADaemonSetThatWasPlacedByHand() {
        chart.pod("DaemonSet", "agent", "tolerations: [{operator: Exists}]", "900m");
        assertThat(workerCpu(passing("placementPaths: []"), "gpu")).isLessThan(workerCpu(Stacks.model(POOLS), "gpu"));
    }

    @Test
    void aServiceThatOnlyAWorkerPoolSuitsGoesThere() {
        chart.pod("Deployment", "web", "nodeSelector: {slurmstack.dev/pool: cpu}", "2");
        assertThat(poolsOf(passing(""), "Deployment/web")).containsExactly("cpu");
    }

    @Test
    void whatAControllerMakesLaterIsNotCheckedAndRaisesNoAlarm() {
        chart.pod("Deployment", "operator", "volumes: [{name: a, secret: {secretName: made-later}}]")
                .pod("DaemonSet", "agent", "nodeSelector: {example.com/found: 'true'}")
                .pod("Deployment", "user", "nodeSelector: {example.com/found: 'true'}")
                .file(
                        "templates/service.yaml",
                        "{apiVersion: v1, kind: Service, metadata: {name: made}, spec: {selector: {app: made}, ports: [{port: 80}]}}");
        assertThat(Checks.summary(Stacks.check(stack("")))).hasSize(4);

        chart.role("create", "secrets").role("'*'", "statefulsets").role("patch", "nodes");
        Report report = Stacks.check(stack(""));
        assertThat(report.findings()).isEmpty();
        assertThat(report.notChecked())
                .extracting(NotChecked::object)
                .contains("Release/mine", "Deployment/operator", "DaemonSet/agent", "Deployment/user", "Service/made");
    }

    @Test
    void anUnknownFieldOfACustomResourceIsRefusedOnlyIfTheValuesSetIt() {
        chart.file("crds/queues.yaml", """
      {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: queues.example.com},
       spec: {group: example.com, names: {kind: Queue, plural: queues}, versions: [{name: v1, served: true,
         schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}}}}}]}}""")
                .file(
                        "templates/queue.yaml",
                        "{apiVersion: example.com/v1, kind: Queue, metadata: {name: q}, spec: {enabled: true}}");
        assertThat(Checks.summary(Stacks.check(stack("")))).containsExactly("advisory custom-resource Queue/q");
        assertThat(Checks.summary(Stacks.check(stack("values: {enabled: true}"))))
                .containsExactly("mandatory custom-resource Queue/q");
    }

    @Test
    void aChartThatCannotBeHadIsNamedAsAGuess() {
        Path file = TextFiles.write(
                folder.resolve("t.yaml"), POOLS + "releases: {far: {chart: 'oci://example.com/far'}}\n");
        assertThat(Cli.run("render", file, "--offline", "--out", folder.resolve("out"))
                        .err())
                .contains("The chart of releases.far cannot be read", "a guess");
    }

    @Test
    void anUpdateSendsNothingWithoutTheChart() {
        String text = Stacks.without("releases", Stacks.text("npu"));
        try (Stage stage = RealParts.stage(Stacks.plan(text), Optional.empty())) {
            var rehearsal = new Rehearsal(
                    stage,
                    stage.sandbox().write("t.yaml", text + "releases: {far: {chart: 'oci://example.com/far'}}\n"));
            EngineRun up = rehearsal.up(1, "--skip-preview");
            assertThat(up.failure()).contains("The chart of releases.far cannot be read");
            assertThat(up.events())
                    .noneMatch(event ->
                            event.at("/resourcePreEvent/metadata/type").asText().startsWith("kubernetes:"));
        }
    }

    @Test
    void aChartThatShowsNoPodKeepsTheUsualValues() {
        chart.file("templates/a.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}");
        assertThat(sent("")).isEqualTo(sent("placementPaths: ['']"));
    }

    @Test
    void diffWarnsOfADaemonSetThatWouldEvictARunningWorker() {
        Path before = TextFiles.write(folder.resolve("before.yaml"), POOLS);
        Path after = TextFiles.write(folder.resolve("after.yaml"), stack(""));
        chart.pod("DaemonSet", "agent", "priorityClassName: system-node-critical", "1500m");
        assertThat(Cli.run("diff", before, after).out()).contains("ends running jobs", "may evict the worker");
        chart.pod("DaemonSet", "agent", "priorityClassName: system-node-critical", "10m");
        assertThat(Cli.run("diff", before, after).out()).doesNotContain("may evict the worker");
    }
}
