package dev.slurmstack.operator;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.YamlWriter;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Manifests;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.policy.read.OperatorModel;
import dev.slurmstack.support.Loopback;
import dev.slurmstack.support.PodFacts;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Samples;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds our prediction of Slinky's operator against the operator itself. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("operator")
class RealOperatorTest {
    private final Map<String, List<KubeObject>> sent = new HashMap<>();
    private Path folder;

    static Set<String> stacks() {
        return Samples.all().keySet();
    }

    @BeforeAll
    void runTheOperator(@TempDir Path cases) {
        folder = cases;
        Optional<String> programs = RealParts.TOOLS.variable("SLURMSTACK_OPERATOR");
        assertThat(programs)
                .as("SLURMSTACK_OPERATOR, a folder with Slinky's manager and webhook")
                .isPresent();
        Samples.all().forEach((name, text) -> send(name, Stacks.plan(text), obj()));
        send("refused", Stacks.plan(Stacks.EKS), obj("clusterName", "x".repeat(41)));
        Exec.Result result = Loopback.run(OperatorProbe.class, programs.get(), folder.toString());
        assertThat(result.status()).as(result.output()).isZero();
    }

    /** Each stack gets a namespace of its name, so that one operator serves them all. */
    private void send(String name, Plan plan, ObjectNode moreValues) {
        List<KubeObject> objects = new ArrayList<>(List.of(KubeObject.namespace(name)));
        Stacks.objects(plan).stream()
                .filter(object -> object.kind().matches("Secret|ConfigMap|ServiceAccount"))
                .forEach(object -> objects.add(object.with(obj("metadata", obj("namespace", name)))));
        plan.existing().stream()
                .flatMap(existing -> existing.declared().stream())
                .filter(object -> object.kind().equals("Secret"))
                .forEach(secret -> objects.add(secret.with(obj("metadata", obj("namespace", name)))));
        Release slurm = Stacks.release(plan, "slurm");
        objects.addAll(RealParts.charts()
                .render(new Release(slurm.name(), name, slurm.chart(), Json.merge(slurm.values(), moreValues)), "1.35")
                .objects());
        sent.put(name, objects);
        TextFiles.write(
                folder.resolve(name + ".yaml"),
                YamlWriter.writeAll(objects.stream().map(KubeObject::json).toList()));
    }

    private List<KubeObject> made(String name) {
        return Manifests.read(name, TextFiles.read(folder.resolve(name + ".yaml.made"), Manifests.MOST_BYTES)).stream()
                .map(Manifests.Located::object)
                .toList();
    }

    private List<KubeObject> predicted(String name) {
        var operator = new OperatorModel(sent.get(name));
        return sent.get(name).stream()
                .filter(OperatorModel::manages)
                .flatMap(resource -> operator.objectsOf(resource).stream())
                .toList();
    }

    private List<JsonNode> predictedPods(String name) {
        return predicted(name).stream()
                .<JsonNode>flatMap(object -> switch (object.kind()) {
                    case "NodeSet" -> OperatorModel.workerPods(object).stream().map(KubeObject::json);
                    case "Deployment", "StatefulSet" ->
                        Collections.nCopies(
                                object.spec().path("replicas").asInt(),
                                object.spec().path("template"))
                                .stream();
                    default -> Stream.empty();
                })
                .toList();
    }

    private void assertSamePods(String name, List<JsonNode> predicted) {
        assertThat(facts(predicted.stream()))
                .isNotEmpty()
                .isEqualTo(facts(made(name).stream()
                        .filter(object -> object.kind().equals("Pod"))
                        .map(KubeObject::json)));
    }

    private static String facts(Stream<JsonNode> pods) {
        return pods.map(PodFacts::all)
                .map(facts -> {
                    // The StatefulSet controller's own.
                    facts.withObject("/labels")
                            .remove(List.of("statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index"));
                    return YamlWriter.write(Json.canonical(facts));
                })
                .sorted()
                .collect(joining("---\n"));
    }

    @ParameterizedTest
    @MethodSource("stacks")
    void theWebhookAdmitsItAndThePodsAreAsPredicted(String name) {
        assertThat(folder.resolve(name + ".yaml.refused")).doesNotExist();
        assertThat(made(name))
                .filteredOn(object -> object.kind().equals("Pod"))
                .as(
                        "the operator's errors: %s",
                        TextFiles.read(folder.resolve("manager.log"), Manifests.MOST_BYTES)
                                .lines()
                                .filter(line -> line.matches("(?i).*error.*"))
                                .limit(8)
                                .toList())
                .map(KubeObject::name)
                .hasSize(predictedPods(name).size());
        assertSamePods(name, predictedPods(name));
    }

    @ParameterizedTest
    @MethodSource("stacks")
    void slurmConfHasThePredictedSettings(String name) {
        assertThat(settings(predicted(name))).isNotEmpty().containsExactlyElementsOf(settings(made(name)));
    }

    private static List<String> settings(List<KubeObject> objects) {
        return objects.stream()
                .filter(object -> object.ref().equals("ConfigMap/slurm-config"))
                .flatMap(config -> config.json().at("/data/slurm.conf").asText().lines())
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .sorted()
                .toList();
    }

    @Test
    void aDroppedTolerationIsNoticed() {
        List<JsonNode> pods =
                predictedPods("npu").stream().<JsonNode>map(JsonNode::deepCopy).toList();
        ((ArrayNode) pods.get(0).at("/spec/tolerations")).remove(0);
        assertThatThrownBy(() -> assertSamePods("npu", pods))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("huawei.com/npu");
    }

    @Test
    void aValueThatTheWebhookRefusesIsNoticed() {
        assertThat(folder.resolve("refused.yaml.refused")).content().contains("denied the request", "40");
    }
}
