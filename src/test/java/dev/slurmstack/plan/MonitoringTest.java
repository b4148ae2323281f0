package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.eks.InstanceType;
import dev.slurmstack.eks.Prices;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.support.Promtool;
import dev.slurmstack.support.Stacks;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MonitoringTest {
    private static final Plan TEAMS = Stacks.plan(Stacks.text("teams"));
    private static final JsonNode CASES =
            Stacks.yaml(TextFiles.read(Path.of("src/test/resources/alerts.yaml"), TextFiles.MEBIBYTE));

    @TempDir
    Path folder;

    static List<String> alerts() {
        return Stacks.object(TEAMS, "PrometheusRule/slurm").spec().findValuesAsText("alert");
    }

    private static ObjectNode test(JsonNode series, String query, String when, double value) {
        return obj(
                "interval",
                "1m",
                "input_series",
                series.propertyStream()
                        .map(one -> obj("series", one.getKey(), "values", one.getValue()))
                        .toList(),
                "promql_expr_test",
                arr(obj(
                        "expr",
                        query,
                        "eval_time",
                        when,
                        "exp_samples",
                        arr(obj("labels", "{}").put("value", value)))));
    }

    @ParameterizedTest
    @MethodSource("alerts")
    void eachAlertFiresAndIsOtherwiseQuiet(String alert) {
        JsonNode row = CASES.required(alert);
        String firing = "count(ALERTS{alertname='" + alert + "', alertstate='firing'}) or vector(0)";
        String when = row.path("after").asText();
        Promtool.passes(
                TEAMS, arr(test(row.path("fires"), firing, when, 1), test(row.path("quiet"), firing, when, 0)), folder);
    }

    @Test
    void idleNodesArePricedByTheirPool() {
        JsonNode dashboard = Stacks.yaml(Stacks.object(TEAMS, "ConfigMap/slurm-dashboard")
                .json()
                .at("/data/slurm-slurm.json")
                .asText());
        String query = dashboard.findValuesAsText("expr").stream()
                .filter(one -> one.contains("price"))
                .findFirst()
                .orElseThrow();
        JsonNode idle = obj(
                "slurm_partition_nodes_idle{job='slurm/slurm-controller', namespace='slurm', partition='gpu'}",
                "2+0x3");
        Promtool.passes(
                TEAMS,
                arr(test(
                        idle,
                        query,
                        "2m",
                        2
                                * Prices.perHour(InstanceType.parse("g6e.12xlarge"))
                                        .orElseThrow()
                                        .doubleValue())),
                folder);
    }

    @Test
    void eachPoolWithAcceleratorsHasItsMakersExporterOnEveryNode() {
        Plan plan = Stacks.plan(Stacks.text("dev") + "monitoring: true\n");
        assertThat(Stacks.preflight().check(plan).refuses()).isFalse();
        assertThat(plan.pools())
                .filteredOn(pool -> pool.accelerator().isPresent())
                .isNotEmpty()
                .allSatisfy(pool -> {
                    JsonNode pod = Stacks.object(plan, "DaemonSet/accelerator-exporter-" + pool.name())
                            .spec()
                            .at("/template/spec");
                    assertThat(pod.at("/containers/0/image").asText())
                            .isEqualTo(pool.accelerator()
                                    .orElseThrow()
                                    .vendor()
                                    .exporter()
                                    .image());
                    assertThat(plan.pools())
                            .filteredOn(other -> Placement.read(pod).admits(other.nodes()))
                            .containsExactly(pool);
                });
    }

    @Test
    void existingAddsOnlyTheMonitorTheRulesAndTheDashboard() {
        Plan plan = Stacks.plan(Stacks.text("amd") + "monitoring: existing\nmonitoringLabels: {release: ours}\n");
        assertThat(plan.declarations().stream()
                        .filter(one -> one.parent().contains(":Monitoring::"))
                        .map(one -> one.object().orElseThrow()))
                .allMatch(object -> object.labels().get("release").equals("ours"))
                .map(KubeObject::kind)
                .containsExactly("PodMonitor", "PrometheusRule", "ConfigMap");
        assertThat(Stacks.release(plan, "slurm")
                        .values()
                        .at("/controller/metrics/enabled")
                        .asBoolean())
                .isTrue();
    }
}
