package dev.slurmstack.slurm;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.policy.rules.Level;
import dev.slurmstack.policy.rules.Report;
import dev.slurmstack.rehearsal.slurm.LocalController;
import dev.slurmstack.rehearsal.slurm.SlurmInstall;
import dev.slurmstack.support.Checks;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.tools.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the rules against the verdicts in {@code slurm-verdicts.txt}, and those against a Slurm of the same series. */
class SlurmVerdictsTest {
    private static final String NODES =
            "NodeName=n[0-1] CPUs=8 Sockets=1 CoresPerSocket=4 ThreadsPerCore=2 RealMemory=15000 MemSpecLimit=1703 State=CLOUD\n"
                    + "SelectTypeParameters=CR_Core_Memory\n";

    record Case(String verdict, List<String> settings) {
        Map<String, String> files() {
            String partition = settings.stream()
                    .filter(setting -> setting.startsWith("P:"))
                    .map(setting -> setting.substring(2))
                    .collect(joining(" ", "PartitionName=p Nodes=ALL ", "\n"));
            return Map.of(
                    "slurm.conf",
                    settings.stream()
                            .filter(setting -> !setting.startsWith("P:"))
                            .collect(joining("\n", NODES + partition, "\n")));
        }
    }

    static Stream<Case> cases() {
        return TextFiles.read(Path.of("src/test/resources/slurm-verdicts.txt"), TextFiles.MEBIBYTE)
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split(" \\| "))
                .map(cells -> new Case(cells[0], List.of(cells[1].split(" ; "))));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theRulesRefuseExactlyWhatSlurmDoes(Case given) {
        String image = "ghcr.io/slinkyproject/slurmctld:" + Pins.SLURM_VERSION;
        Report report = Checks.of(List.of(
                KubeObject.configMap("default", "slurm", given.files()),
                KubeObject.workload(
                        "Deployment",
                        "default",
                        "c",
                        Map.of("app", "c"),
                        obj("replicas", 0),
                        obj("containers", arr(obj("name", "slurmctld", "image", image))))));
        assertThat(report.findings().stream().anyMatch(finding -> finding.level() == Level.MANDATORY))
                .as(report.text())
                .isEqualTo(!given.verdict().equals("runs"));
    }

    @Test
    void slurmStillGivesTheseVerdicts() {
        SlurmInstall slurm = RealParts.slurm();
        assumeTrue(slurm.version().equals(SlurmKeys.NEWEST), "the verdicts are not those of Slurm " + slurm.version());
        try (var sandbox = new Sandbox()) {
            assertThat(cases().filter(given -> !verdict(sandbox, slurm, given).equals(given.verdict())))
                    .isEmpty();
        }
    }

    private static String verdict(Sandbox sandbox, SlurmInstall slurm, Case given) {
        try (var controller = new LocalController(sandbox, slurm, given.files())) {
            if (controller.refusal().isPresent()) {
                return "exits";
            }
            return controller
                            .ask("sbatch", "--test-only", "--partition=p", "--wrap=true")
                            .succeeded()
                    ? "runs"
                    : "refuses";
        }
    }
}
