package dev.slurmstack.rehearsal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Stacks;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What the real engine does with edits of file systems. */
@Tag("long")
class StorageEditsTest {
    private static final String LUSTRE = "fsxLustre: {size: 1200Gi, zone: us-east-1a}";
    private static final String STACK = Stacks.EKS + """
              cpu: {instanceType: c7i.large, size: 1}
            storage:
              scratch: {%s, mountPath: /scratch}
              data: {s3: {bucket: first-bucket}, mountPath: /data}
            """.formatted(LUSTRE);

    @Test
    void oneThatNeedsAnotherVolumeIsRefusedAndDeletesNothing() {
        try (Stage stage = RealParts.stage(Stacks.plan(STACK), Optional.empty())) {
            var rehearsal = new Rehearsal(stage, stage.sandbox().write("t.yaml", STACK));
            EngineRun first = rehearsal.preview();
            assertThat(first.succeeded()).as(first.failure()).isTrue();
            EngineRun up = rehearsal.up(2);
            assertThat(up.succeeded()).as(up.failure()).isTrue();

            stage.sandbox().write("t.yaml", STACK.replace("1200Gi", "2400Gi"));
            EngineRun grown = rehearsal.preview();
            assertThat(grown.succeeded()).as(grown.failure()).isTrue();

            stage.sandbox().write("t.yaml", STACK.replace("first-bucket", "second-bucket"));
            assertRefused(rehearsal.preview(), "data");
            for (String other : List.of("efs: {}", LUSTRE.replace("1a", "1b"))) {
                stage.sandbox().write("t.yaml", STACK.replace(LUSTRE, other));
                assertRefused(rehearsal.preview(), "scratch");
            }

            EngineRun unpreviewed = rehearsal.up(2);
            assertRefused(unpreviewed, "scratch");
            assertThat(unpreviewed.steps()).noneMatch(step -> step.operation().startsWith("delete"));
        }
    }

    private static void assertRefused(EngineRun run, String entry) {
        assertThat(run.succeeded()).isFalse();
        assertThat(run.failure())
                .contains("storage." + entry + ": this edit needs another file system or bucket")
                .doesNotContain("\tat ");
    }
}
