package dev.slurmstack.policy;

import static dev.slurmstack.data.Json.obj;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.PoolNodes;
import dev.slurmstack.policy.rules.Level;
import dev.slurmstack.policy.rules.Report;
import dev.slurmstack.policy.rules.Rule;
import dev.slurmstack.policy.rules.Rules;
import dev.slurmstack.support.Checks;
import dev.slurmstack.support.Snapshots;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Folders;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each case in the folder {@code rules} gives exactly the verdicts that it lists. */
class RulesTest {
    private static final JsonNode FILE = Folders.list(Path.of("src/test/resources/rules")).stream()
            .map(file -> Stacks.yaml(TextFiles.read(file, TextFiles.MEBIBYTE)))
            .reduce(obj(), Json::overlay);

    static Stream<String> cases() {
        return Json.sorted(FILE.path("cases")).keySet().stream();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void verdicts(String name) {
        JsonNode given = FILE.path("cases").path(name);
        List<KubeObject> objects = new ArrayList<>();
        FILE.path("pools")
                .forEach(pool -> PoolNodes.read(pool)
                        .nodes()
                        .forEach(node -> objects.add(node.with(Json.merge(given.path("everyNode"))))));
        given.path("objects").forEach(object -> objects.add(new KubeObject((ObjectNode) object)));
        given.path("pods")
                .properties()
                .forEach(entry -> objects.add(workload(entry.getKey(), Json.merge(entry.getValue()))));
        if (given.has("files")) {
            objects.add(KubeObject.configMap("default", "slurm", Json.textMap(given.path("files"))));
        }
        Report report = Checks.of(objects);
        assertThat(Checks.summary(report))
                .as(report.text())
                .containsExactlyInAnyOrderElementsOf(Json.texts(given.path("expect")));
        assertThat(report.text()).contains(given.path("says").asText());
    }

    /** A pod's spec, with {@code replicas}, {@code labels} and the fields of its one container under {@code c}. */
    private static KubeObject workload(String ref, ObjectNode pod) {
        String[] name = ref.split("/");
        ObjectNode container =
                Json.merge(obj("name", "main", "image", "image:1"), Objects.requireNonNullElse(pod.remove("c"), obj()));
        ObjectNode spec = obj(
                name[0].equals("Job") ? "parallelism" : "replicas",
                Optional.ofNullable(pod.remove("replicas")),
                "volumeClaimTemplates",
                Optional.ofNullable(pod.remove("claims")));
        Map<String, String> labels =
                Json.textMap(Objects.requireNonNullElse(pod.remove("labels"), obj("app", name[1])));
        pod.withArray("containers").insert(0, container);
        if (name[0].equals("Job") && !pod.has("restartPolicy")) {
            pod.put("restartPolicy", "Never");
        }
        ObjectNode annotations = obj("annotations", Optional.ofNullable(pod.remove("annotations")));
        return KubeObject.workload(name[0], "default", name[1], labels, spec, pod)
                .with(obj("apiVersion", name[0].equals("Job") ? "batch/v1" : "apps/v1"))
                .with(Json.nest("spec.template.metadata", annotations));
    }

    @Test
    void everyRuleHasACaseOrATestOfItsOwn() {
        String expected = FILE.findValues("expect").toString();
        assertThat(Rules.ids())
                .doesNotHaveDuplicates()
                .filteredOn(id -> !expected.contains(" " + id + " ")
                        && !AwsRulesTest.expected().contains(" " + id + " "))
                .containsExactlyInAnyOrder(
                        "object-size",
                        "pool-matches-nodes",
                        "services-at-min",
                        "slurm-versions",
                        "slurm-chart-values",
                        "stack-keys");
    }

    @Test
    void theReferenceIsCurrent() {
        Snapshots.matches(
                Path.of("docs/rules.md"),
                RuleReference.markdown(Rules.ALL.stream().map(Rule::about).toList()));
    }

    @Test
    void aRuleNeedsATopicInTheReference() {
        assertThatThrownBy(() -> RuleReference.markdown(List.of(new Rule.About("new-rule", Level.ADVISORY, "", ""))))
                .hasMessageStartingWith("The rule new-rule has no topic");
    }
}
