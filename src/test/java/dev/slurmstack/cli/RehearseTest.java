package dev.slurmstack.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.support.Cli;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Tool;
import dev.slurmstack.tools.ToolFailure;
import dev.slurmstack.tools.Toolbox;
import dev.slurmstack.tools.Waits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher, as users run it. */
class RehearseTest {
    @TempDir
    Path folder;

    private Exec rehearse(String stack, String... flags) throws IOException {
        return Cli.launcher("rehearse", stack)
                .followedBy(List.of(flags))
                .with(Map.of(
                        "TMPDIR", Files.createDirectories(folder.resolve("tmp")).toString()));
    }

    private void assertNothingRemains() {
        assertThat(folder.resolve("tmp")).isEmptyDirectory();
        assertThat(Waits.until(
                        Duration.ofSeconds(10),
                        () -> ProcessHandle.allProcesses()
                                .noneMatch(process ->
                                        process.info().commandLine().orElse("").contains(folder.toString()))))
                .isTrue();
    }

    @Test
    @Tag("long")
    void twoRunAtOnceIgnoreTheUsersSettingsAndLeaveNothing() throws Exception {
        // Each of these would fail the rehearsal if it were read.
        Path broken = TextFiles.write(folder.resolve("broken"), "{ not: [a kubeconfig");
        Map<String, String> users = Map.of(
                "KUBECONFIG",
                broken.toString(),
                "AWS_CONFIG_FILE",
                broken.toString(),
                "PULUMI_BACKEND_URL",
                "file://" + broken,
                "PULUMI_STACK",
                "theirs");
        Exec kept = rehearse("stacks/npu.yaml", "--keep").with(users);
        Path log = folder.resolve("kept.log");
        Process keeping = Exec.start(kept.builder().redirectErrorStream(true).redirectOutput(log.toFile()));
        try {
            Exec.Result dev = rehearse("stacks/dev.yaml").with(users).run();
            assertThat(dev.status()).as(dev.output()).isZero();
            assertThat(dev.err()).as("progress is for terminals").isEmpty();
            assertThat(dev.out()).contains("all 63 pods are bound", "NodeSet/slurm-worker-gpu", "Real:", "Stand-in:");

            Waits.until(
                    Duration.ofMinutes(5),
                    () -> !keeping.isAlive()
                            || TextFiles.read(log, TextFiles.MEBIBYTE).contains("KUBECONFIG="));
            String printed = Files.readString(log);
            assertThat(printed).contains("Rehearsal passed");
            Exec.Result nodes = Exec.of(
                            RealParts.tool(Tool.KUBECTL),
                            "get",
                            "nodes",
                            "--cache-dir=" + folder.resolve("cache"),
                            "--kubeconfig="
                                    + printed.replaceFirst("(?s).*KUBECONFIG=", "")
                                            .strip())
                    .run();
            assertThat(nodes.output()).contains("ascend-node-3");
        } finally {
            keeping.destroy();
            keeping.waitFor();
        }
        assertNothingRemains();
    }

    @Test
    void anInterruptInTheMiddleLeavesNothing() throws Exception {
        Path log = folder.resolve("log");
        Process process = Exec.start(
                rehearse("stacks/dev.yaml").builder().redirectErrorStream(true).redirectOutput(log.toFile()));
        assertThat(Waits.until(
                        Duration.ofMinutes(5),
                        () -> process.descendants()
                                .anyMatch(child ->
                                        child.info().commandLine().orElse("").contains("ForkJoinPool"))))
                .isTrue();
        List<ProcessHandle> children = process.descendants().toList();
        process.destroy();
        process.waitFor();
        assertNothingRemains();
        assertThat(Waits.until(
                        Duration.ofSeconds(10),
                        () -> children.stream()
                                .allMatch(child -> child.info().command().isEmpty())))
                .isTrue();
        assertThat(log).content().doesNotContain("Exception");
    }

    @Test
    void aMissingToolGetsOneLineThatSaysHowToGetIt() {
        var bare = new Toolbox(Map.of("PATH", folder.toString(), "SLURMSTACK_CACHE", folder.toString()));
        assertThatThrownBy(() -> bare.require(Tool.ETCD, line -> {}))
                .isInstanceOf(ToolFailure.class)
                .hasMessageMatching("etcd is missing: put it on PATH, or install micromamba [^\\n]*");
    }
}
