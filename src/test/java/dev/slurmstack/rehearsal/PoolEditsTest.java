package dev.slurmstack.rehearsal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Stacks;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What the real engine does with edits of pools, and in which order. */
@Tag("long")
class PoolEditsTest {
    private static final String STACK = Stacks.EKS + """
              cpu: {instanceType: c7i.large, size: {min: 1, max: 2}}
              gpu: {instanceType: g6e.xlarge, shmSize: 1Gi, size: 2}
              held: {instanceType: c7i.large, size: 1, zone: us-east-1a, capacity: {reservation: cr-01234567}}
            protect: true
            """;

    @Test
    void noneResetsASizeOrEndsANodeBeforeItsJobs() {
        try (Stage stage = RealParts.stage(Stacks.plan(STACK), Optional.empty())) {
            var rehearsal = new Rehearsal(stage, stage.sandbox().write("t.yaml", STACK));
            EngineRun first = rehearsal.up(4);
            assertThat(first.succeeded()).as(first.failure()).isTrue();
            JsonNode sizes = sizes(rehearsal);

            String edited = STACK.replace("min: 1, max: 2", "min: 2, max: 3")
                    .replace("1Gi, size: 2", "1Gi, size: 1, amiRelease: 1.35.0-20260801");
            stage.sandbox().write("t.yaml", edited);
            EngineRun up = rehearsal.up(4);
            assertThat(sizes(rehearsal)).isEqualTo(sizes);
            assertThat(done(up))
                    .containsSubsequence(
                            "update Release/t-slurm-release",
                            "create-replacement Job/t-drain-shrink",
                            "create-replacement NodeGroup/t-pool-gpu",
                            "update ConfigMap/t-move-groups",
                            "create-replacement Job/t-move-moved",
                            "create-replacement Job/t-readiness-job",
                            "delete-replaced NodeGroup/t-pool-gpu");

            stage.sandbox().write("t.yaml", edited.replace("zone:", "amiRelease: 1.35.0-20260801, zone:"));
            EngineRun refused = rehearsal.preview();
            assertThat(refused.succeeded()).isFalse();
            assertThat(refused.failure()).contains("t-pool-held", "protect");
        }
    }

    @Test
    void anUpgradeKeepsAPlacementGroupAndAMoveCreatesFirst() {
        String stack = Stacks.EKS + """
                  efa: {instanceType: c5n.9xlarge, size: 1, efa: true, zone: us-east-1a}
                  held: {instanceType: c7i.large, size: 1, zone: us-east-1a, capacity: {reservation: cr-01234567}}
                """;
        try (Stage stage = RealParts.stage(Stacks.plan(stack), Optional.empty())) {
            var rehearsal = new Rehearsal(stage, stage.sandbox().write("t.yaml", stack));
            EngineRun first = rehearsal.up(3);
            assertThat(first.succeeded()).as(first.failure()).isTrue();
            assertThat(first.result().output()).contains("Not checked in AWS", "has no AWS account to ask");

            // The state as the first release left it.
            String group = "::t-pool-efa-us-east-1a-c5n";
            String state = rehearsal.engine().ask("stack", "export").out();
            assertThat(state).contains(group);
            Path old = stage.sandbox().write("old.json", state.replace(group, "::t-pool-efa"));
            assertThat(rehearsal
                            .engine()
                            .ask("stack", "import", "--file", old.toString())
                            .succeeded())
                    .isTrue();
            EngineRun upgrade = rehearsal.preview("--expect-no-changes");
            assertThat(upgrade.succeeded()).as(upgrade.failure()).isTrue();

            String moved = stack.replace("true, zone: us-east-1a", "true, zone: us-east-1b")
                    .replace("cr-01234567", "cr-76543210");
            stage.sandbox().write("t.yaml", moved);
            assertThat(done(rehearsal.up(3)))
                    .containsSubsequence(
                            "create PlacementGroup/t-pool-efa-us-east-1b-c5n",
                            "create-replacement NodeGroup/t-pool-efa",
                            "delete-replaced NodeGroup/t-pool-efa",
                            "delete PlacementGroup/t-pool-efa")
                    .containsSubsequence(
                            "create-replacement NodeGroup/t-pool-held",
                            "create-replacement Job/t-move-moved",
                            "delete-replaced NodeGroup/t-pool-held");

            stage.sandbox().write("t.yaml", moved.replace("c7i.large,", "c7i.large, diskSize: 60Gi,"));
            assertThat(done(rehearsal.up(3)))
                    .containsSubsequence(
                            "delete-replaced NodeGroup/t-pool-held", "create-replacement NodeGroup/t-pool-held");
        }
    }

    private static List<String> done(EngineRun up) {
        assertThat(up.succeeded()).as(up.failure()).isTrue();
        return up.events().stream()
                .map(event -> event.at("/resOutputsEvent/metadata"))
                .map(step -> step.path("op").asText() + " "
                        + step.path("urn").asText().replaceFirst(".*:(\\w+)::", "$1/"))
                .toList();
    }

    private static JsonNode sizes(Rehearsal rehearsal) {
        return Json.items(rehearsal.state().path("resources")).stream()
                .filter(resource -> resource.path("urn").asText().endsWith(":NodeGroup::t-pool-cpu"))
                .findFirst()
                .orElseThrow()
                .at("/inputs/scalingConfig");
    }
}
