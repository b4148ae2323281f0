package dev.slurmstack.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.Json;
import dev.slurmstack.diff.JsonReport;
import dev.slurmstack.diff.Side;
import dev.slurmstack.diff.StackDiff;
import dev.slurmstack.diff.TextReport;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.policy.Judge;
import dev.slurmstack.policy.read.ManifestReader;
import dev.slurmstack.policy.read.ModelBuilder;
import dev.slurmstack.policy.read.SentResource;
import dev.slurmstack.policy.rules.PolicyConfig;
import dev.slurmstack.spec.StackSpec;
import dev.slurmstack.support.Checks;
import dev.slurmstack.support.Stacks;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScalingTest {
    private static final String GPU =
            Stacks.EKS + "  gpu: {instanceType: g6e.12xlarge, shmSize: 1Gi, size: {min: 1, max: 4}}\n";
    private static final String EXISTING = """
            name: t
            existing: {context: lab}
            pools:
              cpu: {size: {min: 0, max: 3}, labels: {pool: cpu}, allocatable: {cpu: 16, memory: 64Gi}}
            """;
    private static final String SYSTEM =
            "  system: {role: system, size: 1, labels: {pool: system}, allocatable: {cpu: 8, memory: 16Gi}}\n";

    private static JsonNode group(String stack, String pool) {
        return Stacks.plan(stack)
                .declarations()
                .resources()
                .get(SentResource.NODE_GROUP + "::t-pool-" + pool)
                .inputs();
    }

    private static List<String> findings(String stack) {
        return Checks.summary(Stacks.check(stack));
    }

    @Test
    void fixedSizesGetNoScaler() {
        for (String stack : List.of(Stacks.text("prod"), GPU.replace("min: 1", "min: 4"))) {
            assertThat(Stacks.plan(stack).releases())
                    .map(Release::name)
                    .doesNotContain(StackSpec.KEDA, StackSpec.AUTOSCALER);
            assertThat(Stacks.objects(Stacks.plan(stack))).map(KubeObject::kind).doesNotContain("ScaledObject");
            assertThat(Stacks.values(stack).at("/controller/extraConf").asText())
                    .doesNotContain("EnforcePartLimits");
        }
    }

    @Test
    void anExistingClusterGetsKedaAloneOrNothing() {
        assertThat(Stacks.plan(EXISTING + SYSTEM).releases())
                .map(Release::name)
                .contains(StackSpec.KEDA)
                .doesNotContain(StackSpec.AUTOSCALER);
        assertThat(Stacks.plan(EXISTING + SYSTEM + "keda: existing").releases())
                .map(Release::name)
                .doesNotContain(StackSpec.KEDA);
        assertThat(findings(EXISTING + SYSTEM + "keda: existing")).isEmpty();
    }

    @Test
    void theRulesSeeAPoolAtItsMost() {
        assertThat(Stacks.workload(Stacks.model(GPU), "NodeSet/slurm-worker-gpu")
                        .replicas())
                .hasValue(4);
        String narrow = GPU.replace("size: {", "subnet: 100.64.0.0/26, size: {");
        assertThat(findings(narrow)).isEmpty();
        assertThat(findings(narrow.replace("max: 4", "max: 40")))
                .singleElement()
                .asString()
                .contains("aws-subnet-size");
    }

    @Test
    void andTheServicesAtItsLeast() {
        assertThat(findings(EXISTING)).contains("mandatory services-at-min StatefulSet/slurm-controller");
        assertThat(findings(EXISTING.replace("min: 0", "min: 1"))).noneMatch(line -> line.contains("services-at-min"));
    }

    @Test
    void aNodeListNeedHoldOnlyTheLeast() {
        Plan plan = Stacks.plan(EXISTING + SYSTEM);
        ModelBuilder model = Stacks.preflight().read(plan);
        ManifestReader.read(
                "nodes.yaml", plan.pool("system").nodes().node(0).json().toString(), model);
        assertThat(Checks.summary(Judge.judge(model, PolicyConfig.DEFAULTS))).isEmpty();
    }

    @Test
    void aWorkerMustSelectWhatTheAutoscalerKnowsOfAnEmptyGroup() {
        String selecting = GPU.replace("shmSize", "nodeSelector: {%s: g6e.12xlarge}, shmSize");
        assertThat(findings(selecting.formatted("node.kubernetes.io/instance-type")))
                .isEmpty();
        assertThat(findings(selecting.formatted("beta.kubernetes.io/instance-type")))
                .containsExactly("mandatory aws-grows-from-zero NodeSet/slurm-worker-gpu");
    }

    @Test
    void severalTypesShareAGroupWhoseWorkerFitsTheSmallest() {
        String mixed = Stacks.EKS + "  a: {instanceType: [m7i.4xlarge, c7i.4xlarge], size: 1}\n";
        assertThat(Json.texts(group(mixed, "a").path("instanceTypes"))).containsExactly("m7i.4xlarge", "c7i.4xlarge");
        assertThat(Stacks.values(mixed).at("/nodesets/a/slurmd/resources"))
                .isEqualTo(Stacks.values(mixed.replace("m7i.4xlarge, ", "")).at("/nodesets/a/slurmd/resources"));
    }

    @Test
    void aBlockIsAskedForBeforeItStartsAndIsAdviceOnceItHasEnded() {
        String block = Stacks.EKS
                + "  a: {instanceType: p5.48xlarge, shmSize: 1Gi, size: 2, zone: us-east-1a, capacity: {block: cr-01234567, start: 2099-01-04, end: 2099-01-11}}\n";
        assertThat(group(block, "a").at("/scalingConfig/desiredSize").asInt()).isEqualTo(2);
        JsonNode told = Stacks.yaml(Stacks.object(Stacks.plan(block), "ConfigMap/" + Names.WANTED)
                .json()
                .at("/data/wanted.json")
                .asText());
        assertThat(Instant.ofEpochSecond(told.at("/pools/a/closes").asLong())).isEqualTo("2099-01-11T10:50:00Z");
        assertThat(findings(block)).isEmpty();
        assertThat(findings(block.replace("2099", "2020")))
                .containsExactly("advisory aws-capacity-block NodeGroup/t-pool-a");
    }

    @ParameterizedTest
    @CsvSource({
        "slurmd:26.11.0-ubuntu26.04, 1",
        "slurmd:24.05.8, 1",
        "slurmd:24.11.6-ubuntu24.04, 0",
        "mine:v7-ubuntu22.05, 0"
    })
    void aWorkerMayBeUpToThreeReleasesBehindItsController(String image, int faults) {
        assertThat(findings(GPU.replace("shmSize", "image: 'example.com/" + image + "', shmSize")))
                .filteredOn(line -> line.contains("slurm-versions"))
                .hasSize(faults);
    }

    @Test
    void diffPricesTheRangeAndNoSavingOfWhatIsPaidFor() {
        var range = new StackDiff(Optional.empty(), Optional.of(Side.of(Stacks.file(GPU), Stacks.preflight())), false);
        JsonNode json = JsonReport.of(range);
        assertThat(List.of(
                        json.at("/totalsAtMin/after/nodes").asInt(),
                        json.at("/totals/after/nodes").asInt()))
                .containsExactly(3, 6);
        assertThat(TextReport.of(range)).containsPattern("none → 1 to 4 +none → \\$10\\.49 to \\$41\\.97");

        String paid = Stacks.EKS
                + "  a: {instanceType: p5.48xlarge, size: 2, zone: us-east-1a, capacity: {reservation: cr-01234567}}\n";
        for (String after : List.of(paid.replace("2, zone", "0, zone"), Stacks.EKS)) {
            var shrink = new StackDiff(
                    Optional.of(Side.of(Stacks.file(paid), Stacks.preflight())),
                    Optional.of(Side.of(Stacks.file(after), Stacks.preflight())),
                    false);
            assertThat(JsonReport.of(shrink).at("/totals/change/nodes").asInt()).isEqualTo(-2);
            assertThat(JsonReport.of(shrink).at("/totals/change/usdPerHour").decimalValue())
                    .isZero();
        }
    }
}
