package dev.slurmstack.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.rehearsal.Outcome;
import dev.slurmstack.rehearsal.Stage;
import dev.slurmstack.spec.StackFile;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.SmallChart;
import dev.slurmstack.support.Stacks;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the stand-in for the Kubernetes provider against the real one. */
@Tag("conformance")
class RealRehearsalTest {
    /** The objects that only one of the two leaves behind, and why. */
    private static final Map<String, String> DIFFERENCES = Map.of(
            ".*/Secret/sh\\.helm\\.release\\..*",
                    "Helm keeps a record of each release; the stand-in only applies what Helm renders.",
            ".*/.*/cert-manager-startupapicheck.*",
                    "Helm deletes a hook once it has succeeded; the stand-in waits for nothing, and leaves it.");

    static List<Path> shipped() {
        return Stacks.shipped();
    }

    @ParameterizedTest
    @MethodSource("shipped")
    void leavesTheSameObjectsAsThePlainOne(Path path) {
        StackFile file = StackFile.read(path);
        SortedMap<String, JsonNode> real = rehearse(RealParts.realStage(Plan.of(file), Optional.empty()), file);
        SortedMap<String, JsonNode> plain = rehearse(RealParts.stage(Plan.of(file), Optional.empty()), file);
        assertThat(plain.keySet()).isEqualTo(real.keySet());
        real.forEach((id, object) -> assertThat(plain.get(id)).as(id).isEqualTo(object));
    }

    private static SortedMap<String, JsonNode> rehearse(Stage stage, StackFile file) {
        try (stage) {
            Outcome outcome = Outcome.of(stage, file, line -> {});
            assertThat(outcome.failure()).as(outcome.text()).isEmpty();
            SortedMap<String, JsonNode> objects = Inventory.of(stage.cluster().api());
            assertThat(objects).containsKey(Plan.of(file).namespace() + "/Controller/slurm");
            objects.keySet().removeIf(id -> DIFFERENCES.keySet().stream().anyMatch(id::matches));
            return objects;
        }
    }

    /** The provider keeps a null from version 4.30 on. */
    @Test
    void aNullRemovesADefaultOfTheChart(@TempDir Path folder) {
        StackFile file = StackFile.read(TextFiles.write(
                folder.resolve("kind.yaml"),
                Stacks.text("kind") + "values: {cert-manager: {nodeSelector: {kubernetes.io/os: null}}}\n"));
        SortedMap<String, JsonNode> objects = rehearse(RealParts.realStage(Plan.of(file), Optional.empty()), file);
        assertThat(objects.get(Names.SYSTEM_NAMESPACE + "/Deployment/cert-manager")
                        .findValues("nodeSelector"))
                .singleElement()
                .matches(selector -> !selector.has(Labels.OS));
        assertThat(objects.get(Names.SYSTEM_NAMESPACE + "/Deployment/cert-manager-webhook")
                        .findValues("nodeSelector"))
                .singleElement()
                .matches(selector -> selector.has(Labels.OS));
    }

    @Test
    void theProviderRunsThePostRenderer(@TempDir Path folder) {
        SmallChart.at(folder.resolve("bare")).pod("Deployment", "bare", "").pod("DaemonSet", "everywhere", "");
        StackFile file = StackFile.read(TextFiles.write(
                folder.resolve("npu.yaml"),
                Stacks.without("releases", Stacks.text("npu"))
                        + "releases: {bare: {chart: ./bare, namespace: tools}}\n"));
        SortedMap<String, JsonNode> objects = rehearse(RealParts.realStage(Plan.of(file), Optional.empty()), file);
        assertThat(List.of("tools/Deployment/bare", "tools/DaemonSet/everywhere"))
                .allSatisfy(id ->
                        assertThat(objects.get(id).findValue("tolerations")).isNotEmpty());
    }

    /** The provider would wait many minutes for such a pod. Several are created side by side, so any may come first. */
    @Test
    @org.junit.jupiter.api.Timeout(value = 5, unit = TimeUnit.MINUTES)
    void aPendingPodEndsTheWaitWithTheSchedulersReason(@TempDir Path folder) {
        StackFile file = StackFile.read(
                TextFiles.write(folder.resolve("npu.yaml"), Stacks.without("placement", Stacks.text("npu"))));
        try (Stage stage = RealParts.realStage(
                Plan.of(file),
                Optional.of(TextFiles.write(folder.resolve("config.json"), "{\"all\": \"advisory\"}")))) {
            Outcome outcome = Outcome.of(stage, file, line -> {});
            assertThat(outcome.verdict()).as(outcome.text()).contains("stayed Pending");
            assertThat(outcome.text())
                    .containsPattern("Pending  Deployment/[a-z-]+: 0/4 nodes are available.*untolerated taint");
        }
    }
}
