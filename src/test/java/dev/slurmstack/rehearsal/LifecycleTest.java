package dev.slurmstack.rehearsal;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Snapshots;
import dev.slurmstack.support.Stacks;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** One EKS stack through the real engine, from the first preview to {@code destroy}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LifecycleTest {
    private Stage stage;
    private Rehearsal rehearsal;
    private Path file;
    private List<JsonNode> keys;

    @BeforeAll
    void start() {
        stage = RealParts.stage(Stacks.plan(Stacks.text("dev")), Optional.empty());
        file = stage.sandbox().write("dev.yaml", Stacks.text("dev"));
        rehearsal = new Rehearsal(stage, file);
    }

    @AfterAll
    void stop() {
        stage.close();
    }

    private EngineRun up() {
        EngineRun up = rehearsal.up(4, rehearsal.withPack());
        assertThat(up.succeeded()).as(up.failure()).isTrue();
        return up;
    }

    private List<JsonNode> keys() {
        return stage.cluster().api().list("v1", "Secret").stream()
                .filter(secret -> secret.name().startsWith("slurm-auth"))
                .map(secret -> secret.json().path("data"))
                .toList();
    }

    @Test
    @Order(1)
    void upBindsEveryPodAndCreatesCostlyPoolsLast() {
        List<String> steps = up().steps().stream().map(Object::toString).toList();
        assertThat(steps)
                .containsSubsequence(
                        "create NodeGroup/dev-pool-system",
                        "create Release/dev-operator-cert-manager",
                        "create Release/dev-operator-slurm-operator",
                        "create Release/dev-slurm-release",
                        "create NodeGroup/dev-pool-gpu",
                        "create Job/dev-readiness-job");
        stage.cluster().settle();
        assertThat(stage.cluster().landings())
                .hasSize(63)
                .allMatch(landing -> landing.node().isPresent());
        keys = keys();
        assertThat(keys).hasSize(2);
    }

    /** A name that changes replaces a resource in every user's cluster. */
    @Test
    @Order(2)
    void resourceNamesAreThoseThatUsersHaveInTheirState() {
        List<String> urns = Json.list(
                rehearsal.state().path("resources"),
                resource -> resource.path("urn").asText().replaceFirst(".*?::slurmstack::", ""));
        Snapshots.matches("dev-urns.txt", urns.stream().sorted().collect(joining("\n", "", "\n")));
    }

    @Test
    @Order(3)
    void secretsAreEncryptedAndOutputsLeadToALoginShell() {
        String state = rehearsal.state().toString();
        keys.forEach(
                key -> assertThat(state).doesNotContain(key.elements().next().asText()));
        JsonNode outputs =
                Stacks.yaml(rehearsal.engine().ask("stack", "output", "--json").out());
        assertThat(outputs.path("kubeconfig").asText()).isEqualTo("[secret]");
        assertThat(outputs.path("loginCommand").asText())
                .contains("--namespace slurm exec -it deployment/slurm-login-main");
    }

    @Test
    @Order(4)
    void aSecondUpChangesNothing() {
        assertThat(up().steps()).isEmpty();
        assertThat(keys()).isEqualTo(keys);
    }

    @Test
    @Order(5)
    void aResizeTouchesItsPoolTheReleaseAndTheJobAlone() {
        TextFiles.write(file, Stacks.text("dev").replace("g6e.xlarge, size: 2", "g6e.xlarge, size: 3"));
        assertThat(up().steps())
                .map(Object::toString)
                .containsExactlyInAnyOrder(
                        "update NodeGroup/dev-pool-gpu",
                        "update Release/dev-slurm-release",
                        "update ConfigMap/dev-slurm-wanted",
                        "update ConfigMap/dev-move-groups",
                        "replace Job/dev-drain-shrink",
                        "replace Job/dev-move-moved",
                        "replace Job/dev-readiness-job");
        stage.cluster().settle();
        assertThat(stage.cluster().landings())
                .filteredOn(landing -> landing.owner().equals("NodeSet/slurm-worker-gpu"))
                .hasSize(3)
                .allMatch(landing -> landing.node().isPresent());
        assertThat(keys()).isEqualTo(keys);
    }

    @Test
    @Order(9)
    void destroyLeavesAnEmptyStackAndRemovesThingsInOrder() {
        EngineRun destroy = rehearsal.destroy();
        assertThat(destroy.succeeded()).as(destroy.failure()).isTrue();
        assertThat(destroy.steps())
                .map(Object::toString)
                .containsSubsequence(
                        "delete Release/dev-slurm-release",
                        "delete Release/dev-operator-slurm-operator",
                        "delete Release/dev-operator-slurm-operator-crds",
                        "delete NodeGroup/dev-pool-system",
                        "delete Cluster/dev-cluster",
                        "delete Vpc/dev-cluster-network");
        assertThat(rehearsal.state().path("resources")).isEmpty();
        assertThat(stage.aws().resources()).isEmpty();
    }
}
