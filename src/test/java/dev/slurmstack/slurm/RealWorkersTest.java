package dev.slurmstack.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.support.Loopback;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Real slurmctld and dynamic, configless slurmds, as Slinky starts them, on our files and with our scripts. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RealWorkersTest {
    private static final String STACK = """
            name: t
            existing: {context: c}
            pools:
              w: {size: 3, allocatable: {cpu: 64, memory: 16Gi}}
            partitions: {w: {maxTime: "1:00:00", settings: {DefMemPerCPU: 1}}}
            slurmConf: {RebootProgram: "/bin/echo a #b"}
            """;

    private static String run(Path folder, String stack, String type, String... paths) {
        assumeTrue(
                RealParts.TOOLS.onPath("slurmd").isPresent()
                        && RealParts.slurm().version().has(SlurmVersion.DYNAMIC_TOPOLOGY),
                "Slurm 25.05 or later is not on PATH");
        assumeTrue(Loopback.isRoot(), "slurmd needs root");
        Stacks.model(stack)
                .slurm()
                .get(0)
                .files()
                .forEach((name, file) ->
                        TextFiles.write(folder.resolve("deployed").resolve(name), file.text()));
        Exec.Result result = Loopback.inside()
                .followedBy(List.of(
                        "bash",
                        "src/test/resources/real-workers.sh",
                        folder.toString(),
                        Path.of("src/main/resources/dev/slurmstack/plan")
                                .toAbsolutePath()
                                .toString(),
                        type))
                .followedBy(List.of(paths))
                .run();
        assertThat(result.status()).as(result.output()).isZero();
        return result.out();
    }

    @Test
    void eachWorkerGivesItsJobsItsTruePathOnlyWithItsOwnFile(@TempDir Path folder) {
        String out = run(
                folder,
                STACK + "topology: {source: nodeLabels, labels: [row, rack]}\n",
                "tree",
                "root:root_a:root_a_1",
                "root:root_a:root_a_1",
                "root:root_b:root_b_1");
        assertThat(out.lines())
                .contains(
                        "w-0 root.root_a.root_a_1.w-0",
                        "w-1 root.root_a.root_a_1.w-1",
                        "w-2 root.root_b.root_b_1.w-2",
                        "two nodes: w-[0-1]",
                        "Slurm answers, and every worker has joined.",
                        "RebootProgram = /bin/echo a #b",
                        "after a restart: w-2 root.root_b.root_b_1.w-2",
                        "installs: 2, triggers: 1");
        assertThat(out.lines().filter(line -> line.startsWith("w-bare ")))
                .singleElement()
                .asString()
                .endsWith(".w-bare")
                .doesNotContain("root_b_1");
    }

    @Test
    void inBlocksToo(@TempDir Path folder) {
        String out = run(
                folder,
                STACK + "topology: {source: nodeLabels, labels: [rack], blockSizes: [2]}\n",
                "block",
                "w-block0",
                "w-block0",
                "w-block1");
        assertThat(out.lines()).contains("w-0 w-block0.w-0", "w-2 w-block1.w-2");
    }

    @Test
    void aClusterWithNoWorkerAndNoPartitionStartsAndIsReady(@TempDir Path folder) {
        assertThat(run(folder, Stacks.EKS, "tree")).contains("every worker has joined");
    }
}
