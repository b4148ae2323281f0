package dev.slurmstack.rehearsal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.support.Cli;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Samples;
import dev.slurmstack.support.Stacks;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The first preview, when the kubeconfig is unknown and outputs are empty. */
@Tag("long")
class PackAgreesWithCheckTest {
    private static final List<String> ONE_OF_EACH_KIND = List.of("elastic", "npu");

    static List<String> oneOfEachKind() {
        return ONE_OF_EACH_KIND;
    }

    static List<String> theRest() {
        return Stacks.shipped().stream()
                .map(Samples::name)
                .filter(name -> !ONE_OF_EACH_KIND.contains(name))
                .toList();
    }

    @Tag("conformance")
    @ParameterizedTest
    @MethodSource("theRest")
    void onEveryOtherShippedStack(String name, @TempDir Path folder) {
        onEksAndOnAnExistingCluster(name, folder);
    }

    /** Each stack runs with a selector that no node has, so that there are findings to compare. */
    @ParameterizedTest
    @MethodSource("oneOfEachKind")
    void onEksAndOnAnExistingCluster(String name, @TempDir Path folder) {
        String text = Stacks.text(name);
        String misplaced = (text.contains("\nplacement:") ? Stacks.without("placement", text) : text)
                + "placement: {nodeSelector: {no: node}}\n";
        Path config = TextFiles.write(folder.resolve("config.json"), "{\"all\": \"advisory\"}");
        Path file = folder.resolve("stack.yaml");
        try (Stage stage = RealParts.stage(Stacks.plan(text), Optional.of(config))) {
            var rehearsal = new Rehearsal(stage, file);

            JsonNode checked = Stacks.yaml(
                    Cli.run("check", TextFiles.write(file, misplaced), "--format=json", "--policy-config", config)
                            .out());
            assertThat(checked.path("notChecked").findValuesAsText("object")).isSubsetOf("AWS account");
            assertThat(checked.path("findings")).hasSizeGreaterThan(9);
            EngineRun preview = rehearsal.preview(rehearsal.withPack());
            assertThat(preview.succeeded()).as(preview.failure()).isTrue();
            assertThat(preview.violations())
                    .containsExactlyInAnyOrderElementsOf(Json.list(
                            checked.path("findings"),
                            finding -> new EngineRun.Violation(
                                    finding.path("rule").asText(),
                                    finding.path("level").asText(),
                                    finding.path("object").asText() + ": "
                                            + finding.path("message").asText() + " Fix: "
                                            + finding.path("fix").asText())));
        }
    }
}
