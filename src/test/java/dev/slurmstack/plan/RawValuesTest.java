package dev.slurmstack.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.policy.rules.Report;
import dev.slurmstack.rehearsal.EngineRun;
import dev.slurmstack.rehearsal.Rehearsal;
import dev.slurmstack.rehearsal.Stage;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Stacks;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Raw values either take effect or are refused. */
class RawValuesTest {
    private static final String GPU = Stacks.EKS + "  gpu: {instanceType: g6e.xlarge, size: 1, shmSize: 1Gi}\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nvidia-device-plugin: {devicePlugin: {enabled: false}} | nvidia.com/gpu
            nvidia-device-plugin: {devicePlugin: {enable: false}}  | has no value devicePlugin.enable, and would ignore it. Did you mean enabled?
            slurm: {devicePlugin: {enabled: false}}                | The chart slurm has no value devicePlugin
            slurm-operator: {replicas: 2}                          | The chart slurm-operator has no value replicas
            neuron-device-plugin: {npd: {enabled: true}}           | This stack does not install neuron-device-plugin
            """)
    void oneThatWouldBeLostOrThatStrandsTheWorkersIsRefused(String values, String message) {
        assertThat(Stacks.check(GPU).refuses()).isFalse();
        Report report = Stacks.check(GPU + "values: {" + values + "}\n");
        assertThat(report.refuses()).isTrue();
        assertThat(report.text()).contains(message);
    }

    /** Under the engine, because Pulumi's mocks drop a null themselves. */
    @Test
    void aNullIsSentFromEveryPlaceThatTakesRawValues() {
        String stack = GPU.replace("shmSize: 1Gi", "values: {podSpec: {priorityClassName: null}}") + """
                images: {registry: registry.example.com}
                operator: {values: {logLevel: null}}
                values: {cert-manager: {nodeSelector: {kubernetes.io/os: null}}}
                releases: {mine: {chart: "oci://example.com/mine", values: {resources: null}}}
                """;
        try (Stage stage = RealParts.stage(Stacks.plan(GPU), Optional.empty())) {
            EngineRun preview = new Rehearsal(stage, stage.sandbox().write("t.yaml", stack)).preview();
            assertThat(preview.succeeded()).as(preview.failure()).isTrue();
            Function<String, JsonNode> sent = release -> preview.events().stream()
                    .map(event -> event.at("/resourcePreEvent/metadata/new"))
                    .filter(resource -> resource.path("urn").asText().endsWith(":Release::t-" + release))
                    .findFirst()
                    .orElseThrow()
                    .path("inputs");
            Map.of(
                            "slurm-release", "/nodesets/gpu/podSpec/priorityClassName",
                            "operator-slurm-operator", "/operator/logLevel",
                            "operator-cert-manager", "/nodeSelector/kubernetes.io~1os",
                            "releases-mine", "/resources")
                    .forEach((release, path) -> {
                        assertThat(sent.apply(release).at("/values" + path).isNull())
                                .as(release)
                                .isTrue();
                    });
        }
    }
}
