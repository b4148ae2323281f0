package dev.slurmstack.support;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.YamlWriter;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.tools.Exec;
import java.nio.file.Path;
import java.util.List;

/** Prometheus' own tool, which evaluates rules and queries on series that a test gives it. */
public final class Promtool {
    private Promtool() {}

    /** Runs a file of promtool's unit tests on the stack's rules. */
    public static void passes(Plan plan, JsonNode tests, Path folder) {
        TextFiles.write(
                folder.resolve("rules.yaml"),
                YamlWriter.write(Stacks.object(plan, "PrometheusRule/slurm").spec()));
        TextFiles.write(
                folder.resolve("tests.yaml"), YamlWriter.write(obj("rule_files", arr("rules.yaml"), "tests", tests)));
        for (String command : List.of("check rules rules.yaml", "test rules tests.yaml")) {
            Exec.Result result = Exec.of(RealParts.program("promtool"), command.split(" "))
                    .in(folder)
                    .run();
            assertThat(result.status()).as(result.output()).isZero();
        }
    }

    /** A test for each query of the dashboard that matches, which holds if it returns anything. */
    public static List<ObjectNode> eachQueryAnswers(Plan plan, String part) {
        JsonNode dashboard = Stacks.yaml(Stacks.object(plan, "ConfigMap/slurm-dashboard")
                .json()
                .path("data")
                .elements()
                .next()
                .asText());
        List<String> queries = dashboard.findValuesAsText("expr").stream()
                .filter(query -> query.contains(part))
                .toList();
        assertThat(queries).isNotEmpty();
        return queries.stream()
                .map(query -> obj(
                        "expr",
                        "count(" + query + ") > bool 0",
                        "eval_time",
                        "1m",
                        "exp_samples",
                        arr(obj("labels", "{}", "value", 1))))
                .toList();
    }
}
