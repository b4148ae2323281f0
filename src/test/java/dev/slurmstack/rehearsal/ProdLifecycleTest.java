package dev.slurmstack.rehearsal;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.YamlWriter;
import dev.slurmstack.policy.read.SentResource;
import dev.slurmstack.rehearsal.cluster.Landing;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Snapshots;
import dev.slurmstack.support.Stacks;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** The shipped training cluster through the real engine, and what later edits touch. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("long")
class ProdLifecycleTest {
    private static final String PROD = Stacks.text("prod");

    private Stage stage;
    private Rehearsal rehearsal;
    private Path file;

    @BeforeAll
    void start() {
        stage = RealParts.stage(Stacks.plan(PROD), Optional.empty());
        file = stage.sandbox().write("prod.yaml", PROD);
        rehearsal = new Rehearsal(stage, file);
    }

    @AfterAll
    void stop() {
        stage.close();
    }

    private EngineRun preview(String text) {
        TextFiles.write(file, text);
        return rehearsal.preview();
    }

    private List<String> steps(String text) {
        EngineRun preview = preview(text);
        assertThat(preview.succeeded()).as(preview.failure()).isTrue();
        return preview.steps().stream().map(Object::toString).toList();
    }

    @Test
    @Order(1)
    void everyWorkerIsBound() {
        EngineRun up = rehearsal.up(3, rehearsal.withPack());
        assertThat(up.succeeded()).as(up.failure()).isTrue();
        assertThat(up.violations()).isEmpty();
        stage.cluster().settle();
        assertThat(stage.cluster().landings())
                .allMatch(landing -> landing.node().isPresent())
                .filteredOn(Landing::isWorker)
                .hasSize(68);
        Snapshots.matches(
                "prod-urns.txt",
                Json.list(
                                rehearsal.state().path("resources"),
                                resource -> resource.path("urn").asText().replaceFirst(".*?::slurmstack::", "")
                                        + (resource.path("protect").asBoolean() ? " (protected)" : ""))
                        .stream()
                        .sorted()
                        .collect(joining("\n", "", "\n")));
    }

    @Test
    @Order(2)
    void reorderingKeysChangesNothing() {
        assertThat(Stacks.plan(YamlWriter.write(reversed(Stacks.yaml(PROD))))
                        .declarations()
                        .resources())
                .isEqualTo(Stacks.plan(PROD).declarations().resources());
    }

    private static JsonNode reversed(JsonNode node) {
        ObjectNode copy = obj();
        new TreeMap<>(Json.sorted(node)).descendingMap().forEach((key, value) -> copy.set(key, reversed(value)));
        return node.isObject() ? copy : node;
    }

    @Test
    @Order(3)
    void addingAPoolInANewZoneAndResizingAnotherTouchesNoThird() {
        List<String> steps = steps(PROD.replace("size: 4\n", "size: 6\n")
                .replace(
                        "\npools:\n",
                        "\npools:\n  a100: {instanceType: p4d.24xlarge, size: 2, zone: us-east-1c, efa: true}\n"));
        assertThat(steps)
                .filteredOn(step -> !step.startsWith("create"))
                .containsExactlyInAnyOrder(
                        "update NodeGroup/prod-pool-trainium",
                        "update Release/prod-slurm-release",
                        "update Deployment/prod-agent-deployment",
                        "update ConfigMap/prod-slurm-wanted",
                        "update ConfigMap/prod-move-groups",
                        "replace Job/prod-drain-shrink",
                        "replace Job/prod-move-moved",
                        "replace Job/prod-readiness-job");
        assertThat(steps)
                .filteredOn(step -> step.startsWith("create"))
                .contains("create NodeGroup/prod-pool-a100")
                .allMatch(step -> step.matches(".*(-a100.*|us-east-1c)"));
    }

    @Test
    @Order(5)
    void theEngineRefusesToDeleteWhatIsProtected() {
        assertThat(preview(PROD.replaceFirst("  scratch: .*\n", "")).failure())
                .contains("prod-storage-scratch", "protect");
        assertThat(rehearsal.engine().run(List.of("destroy", "--yes")).failure())
                .contains("protect");
        assertThat(stage.aws().resources())
                .extracting(SentResource::ref)
                .contains("Cluster/prod-cluster", "NodeGroup/prod-pool-h100", "Instance/prod-database");
    }
}
