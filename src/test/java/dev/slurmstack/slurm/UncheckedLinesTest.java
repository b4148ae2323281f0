package dev.slurmstack.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.rehearsal.slurm.SlurmInstall;
import dev.slurmstack.rehearsal.slurm.SlurmTrial;
import dev.slurmstack.rehearsal.slurm.TrialFiles;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.tools.Sandbox;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A rehearsal says which of Slurm's settings it has not tried. */
class UncheckedLinesTest {
    private static final String CONF = """
            NodeName=n1 NodeAddr=192.0.2.1 CPUs=1
            PartitionName=p Nodes=n1 AllowAccounts=a
            JobCompHost=db.example.com
            SchedulerParameters=bf_continue
            """;

    @Test
    void aCurrentSlurmIsGivenMoreThanAnOldOne() {
        Map<String, String> files = Map.of("slurm.conf", CONF, "cgroup.conf", "");
        assertThat(TrialFiles.of(files, List.of(), new SlurmVersion(22, 5)).unchecked())
                .containsExactly("AllowAccounts", "JobCompHost", "NodeAddr", "SchedulerParameters", "cgroup.conf");
        TrialFiles current = TrialFiles.of(files, List.of(), SlurmKeys.NEWEST);
        assertThat(current.unchecked()).containsExactly("AllowAccounts", "JobCompHost", "NodeAddr", "cgroup.conf");
        assertThat(current.files().get("slurm.conf"))
                .contains("SchedulerParameters=bf_continue")
                .doesNotContain("example.com");
    }

    @Test
    void aKeyThatThisSlurmLacksIsNamedByAnOldOneAndRefusedByACurrentOne() {
        SlurmInstall slurm = RealParts.slurm();
        try (var sandbox = new Sandbox()) {
            SlurmTrial trial =
                    SlurmTrial.of(sandbox, slurm, Map.of("slurm.conf", CONF + "MaxNodeNovelty=1\n"), List.of());
            assertThat(trial.failure().isPresent()).isEqualTo(slurm.version().has(SlurmKeys.NEWEST));
            assertThat(trial.text()).containsPattern("(Unchecked, .*|unrecognized key: )MaxNodeNovelty");
        }
    }
}
