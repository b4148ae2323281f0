package dev.slurmstack.components;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.rehearsal.EngineRun;
import dev.slurmstack.rehearsal.Rehearsal;
import dev.slurmstack.rehearsal.Stage;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Stacks;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The components under Pulumi's real engine and our pack, where values are unknown and options count. */
class EngineTest {
    @Test
    void whatIsUnknownInAPreviewIsNotCheckedAndTheCallersOptionsHold() {
        try (Stage stage = RealParts.stage(Stacks.plan(Stacks.text("dev")), Optional.empty())) {
            var rehearsal = new Rehearsal(
                    stage,
                    LateProgram.class,
                    Map.of("file", Path.of("stacks/dev.yaml").toAbsolutePath().toString()));
            EngineRun preview = rehearsal.preview(rehearsal.withPack());
            assertThat(preview.succeeded()).as(preview.failure()).isTrue();
            assertThat(preview.steps().get(preview.steps().size() - 1).name()).startsWith("dev-");
            List<JsonNode> ours = preview.events().stream()
                    .map(event -> event.at("/resourcePreEvent/metadata/new"))
                    .filter(resource -> resource.path("urn").asText().contains("slurmstack:index:"))
                    .toList();
            assertThat(ours)
                    .hasSizeGreaterThan(50)
                    .allMatch(resource -> resource.path("protect").asBoolean()
                                    != resource.path("type").asText().endsWith(":Job")
                            && resource.path("urn").asText().contains("::test:index:Parent$"));
            assertThat(preview.steps())
                    .map(Object::toString)
                    .containsSubsequence("create Vpc/theirs", "create Stack/dev")
                    .doesNotContain("create Role/dev-cluster-nodes");
        }
    }

    @Test
    void soIsAnUnknownKubeconfigClaimAndPassword() {
        try (Stage stage = RealParts.stage(Stacks.plan(Stacks.text("dev")), Optional.empty())) {
            var rehearsal = new Rehearsal(stage, LateProgram.class, Map.of());
            EngineRun preview = rehearsal.preview(rehearsal.withPack());
            assertThat(preview.succeeded()).as(preview.failure()).isTrue();
            assertThat(preview.result().output()).containsIgnoringCase("not checked");
        }
    }

    @Test
    @Tag("long")
    void thePartsComeUpInOrderAndASecondUpChangesNothing() {
        try (Stage stage = RealParts.stage(Stacks.plan(Stacks.text("dev")), Optional.empty())) {
            var rehearsal = new Rehearsal(stage, examples.EverythingInJava.class, Map.of());
            EngineRun up = rehearsal.up(2, rehearsal.withPack());
            assertThat(up.succeeded()).as(up.failure()).isTrue();
            assertThat(up.steps())
                    .map(Object::toString)
                    .containsSubsequence(
                            "create NodeGroup/system",
                            "create Addon/slinky-addons-coredns",
                            "create Release/slinky-slurm-operator",
                            "create Release/lab-slurm-release",
                            "create Job/lab-readiness-job");
            stage.cluster().settle();
            assertThat(stage.cluster().landings())
                    .isNotEmpty()
                    .allMatch(landing -> landing.node().isPresent());
            assertThat(rehearsal.preview().steps()).isEmpty();
            EngineRun destroy = rehearsal.destroy();
            assertThat(destroy.steps())
                    .map(Object::toString)
                    .containsSubsequence(
                            "delete Release/lab-slurm-release",
                            "delete Release/slinky-slurm-operator",
                            "delete NodeGroup/system",
                            "delete Cluster/lab");
        }
    }

    @Test
    void aPartMayBeTheParentOfTheNextAndOneThatCreatesNothingPassesOnWhatItWaitsFor() {
        try (Stage stage = RealParts.stage(Stacks.plan(Stacks.text("kind")), Optional.empty())) {
            var rehearsal = new Rehearsal(stage, NestedProgram.class, Map.of());
            EngineRun up = rehearsal.up(2);
            assertThat(up.succeeded()).as(up.failure()).isTrue();
            assertThat(rehearsal.state().path("resources"))
                    .filteredOn(resource -> resource.path("urn").asText().endsWith(":SlinkyOperator::slinky"))
                    .singleElement()
                    .matches(
                            operator -> operator.path("dependencies").toString().contains("Vpc::nodes"));
        }
    }
}
