package dev.slurmstack.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.rehearsal.EngineRun;
import dev.slurmstack.rehearsal.Rehearsal;
import dev.slurmstack.rehearsal.Stage;
import dev.slurmstack.support.ForeignProgram;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Stacks;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForeignProgramTest {
    @Test
    void thePackRefusesAProgramThatUsesNothingOfOursAndReadsItsConfig(@TempDir Path folder) {
        try (Stage stage = RealParts.stage(Stacks.plan(Stacks.EKS), Optional.empty())) {
            var rehearsal = new Rehearsal(stage, ForeignProgram.class, Map.of());
            Function<String, EngineRun> with = config -> rehearsal.preview(
                    rehearsal.withPack(),
                    "--policy-pack-config=" + TextFiles.write(folder.resolve("config.json"), config));
            EngineRun refused = rehearsal.preview(rehearsal.withPack());
            assertThat(refused.succeeded()).isFalse();
            assertThat(refused.failure())
                    .contains(
                            "[pod-placement] Deployment/web",
                            "Deployment/coredns",
                            "pool training",
                            "dedicated=training:NoSchedule");

            assertThat(with.apply("{\"pod-placment\": \"advisory\"}").failure())
                    .contains("Did you mean pod-placement?");
            Path nodes = Path.of("src/test/resources/cases/gres-unknown-autodetect/nodes.yaml")
                    .toAbsolutePath();
            assertThat(with.apply("{\"pod-placement\": {\"nodes\": \"" + nodes + "\"}}")
                            .violations())
                    .noneMatch(violation -> violation.rule().equals("pod-placement"))
                    .isNotEmpty();
        }
    }
}
