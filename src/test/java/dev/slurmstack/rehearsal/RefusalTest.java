package dev.slurmstack.rehearsal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.plan.Names;
import dev.slurmstack.rehearsal.cluster.Landing;
import dev.slurmstack.support.Cli;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A stack whose service pods have no node, before the real engine and the real scheduler. */
class RefusalTest {
    private static final String UNPLACED = Stacks.without("placement", Stacks.text("npu"));
    private static final List<String> SERVICES = List.of(
            "Job/slurm-upgrade",
            "Deployment/cert-manager",
            "Deployment/cert-manager-cainjector",
            "Deployment/cert-manager-webhook",
            "Job/cert-manager-startupapicheck",
            "Deployment/slurm-operator",
            "Deployment/slurm-operator-webhook",
            "StatefulSet/slurm-controller",
            "Deployment/slurm-restapi",
            "Deployment/slurm-login-main",
            "Job/slurm-ready",
            "Deployment/slurm-keeper",
            "Deployment/slurm-node-agent",
            "Deployment/slo-collector",
            "Deployment/slo-evaluator",
            "Deployment/slo-dashboard");

    @TempDir
    Path folder;

    @Test
    void checkNamesEveryServicePod() {
        Exec.Result result =
                Cli.run("check", TextFiles.write(folder.resolve("npu.yaml"), UNPLACED), "--format", "json");
        assertThat(result.status()).isEqualTo(1);
        assertThat(Stacks.yaml(result.out()).path("findings").findValuesAsText("object"))
                .containsExactlyInAnyOrderElementsOf(SERVICES);
    }

    @Test
    void upCreatesNothingEvenWithoutThePackOrAPreview() {
        try (Stage stage = RealParts.stage(Stacks.plan(UNPLACED), Optional.empty())) {
            var rehearsal = new Rehearsal(stage, TextFiles.write(folder.resolve("npu.yaml"), UNPLACED));
            EngineRun up = rehearsal.up(1);
            assertThat(up.succeeded()).isFalse();
            assertThat(up.failure()).contains(SERVICES).doesNotContain("\tat ");
            assertThat(up.steps()).extracting(EngineRun.Step::type).isSubsetOf("pulumi:pulumi:Stack");
            assertThat(stage.cluster().api().get(KubeObject.namespace(Names.SYSTEM_NAMESPACE)))
                    .isEmpty();
        }
    }

    @Test
    void thePackRefusesThemAndForcedPastItJustThoseStayPending() {
        Path lenient = TextFiles.write(folder.resolve("lenient.json"), "{\"all\": \"advisory\"}");
        Path strict = TextFiles.write(folder.resolve("strict.json"), "{\"pod-placement\": \"mandatory\"}");
        try (Stage stage = RealParts.stage(Stacks.plan(UNPLACED), Optional.of(lenient))) {
            var rehearsal = new Rehearsal(stage, TextFiles.write(folder.resolve("npu.yaml"), UNPLACED));
            EngineRun preview = rehearsal.preview(rehearsal.withPack(), "--policy-pack-config=" + strict);
            assertThat(preview.succeeded()).isFalse();
            assertThat(preview.violations())
                    .filteredOn(violation -> violation.level().equals("mandatory"))
                    .map(violation -> violation.message().split(":")[0])
                    .containsExactlyInAnyOrderElementsOf(SERVICES);

            assertThat(rehearsal.up(1).succeeded()).isTrue();
            stage.cluster().settle();
            assertThat(stage.cluster().stuck()).map(Landing::owner).containsExactlyInAnyOrderElementsOf(SERVICES);
            assertThat(stage.cluster().landings())
                    .filteredOn(Landing::isWorker)
                    .hasSize(4)
                    .allMatch(worker -> worker.node().isPresent());
        }
    }
}
