package dev.slurmstack.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.kube.Toleration;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.rules.Finding;
import dev.slurmstack.support.Checks;
import dev.slurmstack.support.Stacks;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanTest {
    @ParameterizedTest
    @CsvSource({
        "p5.48xlarge, nvidia.com/gpu, gpu, 8, nvidia-device-plugin",
        "inf2.48xlarge, aws.amazon.com/neuron, neuron, 12, neuron-device-plugin"
    })
    void theInstanceTypeDecidesTheRest(String type, String resource, String gres, int count, String plugin) {
        Plan plan = Stacks.plan(Stacks.EKS + "  fast: {instanceType: " + type + ", size: 3}\n");
        JsonNode nodeSet = Stacks.release(plan, "slurm").values().at("/nodesets/fast");
        Taint taint = Taint.parse(resource + ":NoSchedule");
        assertThat(plan.pool("fast").nodes().taints()).containsExactly(taint);
        assertThat(Placement.read(nodeSet.path("podSpec")).tolerations()).containsExactly(taint.toleration());
        assertThat(nodeSet.at("/slurmd/resources/limits").path(resource).asInt())
                .isEqualTo(count);
        assertThat(nodeSet.path("extraConf").asText()).matches("Gres=" + gres + "(:\\w+)?:" + count);
        assertThat(nodeSet.path("replicas").asInt()).isEqualTo(3);
        assertThat(nodeSet.at("/partition/enabled").asBoolean()).isTrue();
        assertThat(plan.devicePlugins()).extracting(Declared::name).containsExactly("t-plugins-" + plugin);
    }

    @Test
    void amdsWorkersGetItsTaintItsResourceAndSlurmsDetector() {
        JsonNode values = Stacks.values(Stacks.text("amd"));
        JsonNode nodeSet = values.at("/nodesets/mi300");
        assertThat(Placement.read(nodeSet.path("podSpec")).tolerations())
                .containsExactly(Taint.parse("amd.com/gpu=present:NoSchedule").toleration());
        assertThat(nodeSet.at("/slurmd/resources/limits/amd.com~1gpu").asInt()).isEqualTo(8);
        assertThat(nodeSet.path("extraConf").asText()).isEqualTo("Gres=gpu:8");
        assertThat(values.at("/configFiles/gres.conf").asText()).contains("NodeName=mi300-[0-4095] AutoDetect=rsmi");
        assertThat(Checks.summary(Stacks.check(Stacks.text("amd")))).isEmpty();
        assertThat(Checks.summary(Stacks.check(Stacks.text("amd").replaceFirst(" +image: .*\\n", ""))))
                .containsExactly("advisory stock-image NodeSet/slurm-worker-mi300");
    }

    @Test
    void placementReachesEveryServicePod() {
        ClusterModel model = Stacks.model(Stacks.text("dev")
                + "placement: {tolerations: [{key: mine, operator: Exists}], nodeSelector: {a: b}}\n");
        List<Workload> services = model.workloads().stream()
                .filter(workload -> !workload.isDaemon() && !workload.ref().startsWith("NodeSet/"))
                .toList();
        assertThat(services).hasSize(17).allSatisfy(service -> {
            assertThat(service.pod().tolerations())
                    .contains(Toleration.exists("mine", ""))
                    .doesNotContain(Toleration.exists("", ""));
            assertThat(service.pod().nodeSelector()).containsEntry("a", "b");
            assertThat(service.pod().containers())
                    .allMatch(container -> container.requests().get(Resources.MEMORY) > 0);
        });
    }

    @Test
    void aTaintedSystemPoolNeedsNoPlacement() {
        assertThat(Stacks.check(Stacks.EKS.replace("size: 2", "size: 2, taints: [\"dedicated=system:NoSchedule\"]"))
                        .findings())
                .isEmpty();
    }

    @Test
    void everyImageIsPinnedAndLoginIsPrivate() {
        ClusterModel model = Stacks.model(Stacks.text("dev"));
        assertThat(model.workloads().stream()
                        .flatMap(workload -> workload.pod().containers().stream())
                        .map(container -> container.image()))
                .noneMatch(image -> image.endsWith(":latest") || image.endsWith(":26.05-ubuntu26.04"));
        assertThat(Stacks.values(Stacks.text("dev"))
                        .at("/loginsets/main/service/spec/type")
                        .asText())
                .isEqualTo("ClusterIP");
    }

    @Test
    void aFindingNamesThePodThePoolTheTaintAndTheKey() {
        assertThat(Stacks.check(Stacks.without("placement", Stacks.text("npu"))).findings())
                .filteredOn(finding -> finding.object().equals("Job/cert-manager-startupapicheck"))
                .singleElement()
                .extracting(Finding::sentence)
                .asString()
                .contains(
                        "pool ascend",
                        "huawei.com/npu:NoSchedule",
                        "placement.tolerations",
                        "startupapicheck.tolerations");
    }
}
