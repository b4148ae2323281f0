package dev.slurmstack.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.support.Cli;
import dev.slurmstack.support.GitRepository;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffTest {
    private static final String STACK = Stacks.EKS + "  cpu: {instanceType: c7i.large, size: 4}\n";
    private static final String PROTECT = "protect: true\n";

    @TempDir
    Path folder;

    private Exec.Result diff(String before, String after, String... flags) {
        return Cli.run(Stream.concat(
                        Stream.of(
                                "diff",
                                TextFiles.write(folder.resolve("a.yaml"), before),
                                TextFiles.write(folder.resolve("b.yaml"), after)),
                        Stream.of(flags))
                .toArray());
    }

    @Test
    void theChangeThatMendsAFileCanMerge() {
        Exec.Result mended = diff(STACK + "metrcs: true\n", STACK);
        assertThat(mended.status()).isZero();
        assertThat(mended.out()).contains("was not compared", "metrcs").doesNotContain(" a month\n");
        assertThat(diff(STACK + PROTECT + "metrcs: true\n", STACK + PROTECT).status())
                .as("what it does to a protected stack is unknown")
                .isOne();
        assertThat(diff(STACK, STACK + "metrcs: true\n").status()).isEqualTo(2);
    }

    @Test
    void onlyADisruptionOfAProtectedStackFails() {
        String renamed = STACK.replace("cpu:", "other:");
        assertThat(diff(STACK, renamed).status()).isZero();
        assertThat(diff(STACK + PROTECT, STACK.replace("size: 4", "size: 3") + PROTECT + "slurmConf: {MaxArraySize: 9}")
                        .status())
                .isZero();
        Exec.Result refused = diff(STACK + PROTECT, renamed + PROTECT);
        assertThat(refused.status()).isOne();
        assertThat(refused.out())
                .contains("ends running jobs  pools.cpu: is removed", "first set its size to 0", "--acknowledge");
        assertThat(diff(STACK + PROTECT, renamed).status())
                .as("a change that lifts its own guard")
                .isOne();
        assertThat(diff(STACK + PROTECT, renamed + PROTECT, "--acknowledge").status())
                .isZero();
        assertThat(Stacks.yaml(diff(STACK + PROTECT, renamed, "--format", "json")
                                .out())
                        .path("needsAcknowledgement")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void aBlockThatHasEndedCanStillBeEmptied() {
        String block = Stacks.EKS
                + "  gpu: {instanceType: p5.48xlarge, size: 2, zone: us-east-1a, capacity: {block: cr-00000000, end: 2020-01-01}}\n";
        assertThat(diff(block, block.replace("size: 2, zone", "size: 0, zone")).status())
                .isZero();
        assertThat(diff(block, block).status()).isZero();
    }

    @Test
    void aStackMayBeNewOrRemoved() {
        Path file = TextFiles.write(folder.resolve("a.yaml"), STACK + PROTECT);
        assertThat(Cli.run("diff", "/dev/null", file).out()).contains("harmless  stack: is new");
        assertThat(Cli.run("diff", file, "/dev/null", "--format", "markdown").status())
                .isOne();
        assertThat(Cli.run("diff", "/dev/null", "/dev/null").status()).isEqualTo(2);
    }

    @Test
    void aGitRefBringsItsOwnChartsAndTouchesNothing() throws IOException {
        RealParts.helm();
        GitRepository repository =
                GitRepository.at(folder).write("infra/stacks/t.yaml", STACK + "releases: {slo: {chart: ../slo}}\n");
        Path chart = Path.of("stacks/charts/slo-services");
        Folders.files(chart)
                .forEach(file -> TextFiles.write(
                        folder.resolve("infra/slo").resolve(chart.relativize(file)), Folders.bytes(file)));
        // Drawn anew by each render, and yet no change while the release is the same.
        repository
                .write(
                        "infra/slo/templates/key.yaml",
                        "{apiVersion: v1, kind: Secret, metadata: {name: key}, stringData: {a: x{{ randAlpha 9 }} }}")
                .commit();
        Function<String, Exec.Result> from = old -> Cli.launcher("diff", old, "stacks/t.yaml")
                .in(folder.resolve("infra"))
                .run();

        assertThat(from.apply("main:infra/stacks/t.yaml").output()).startsWith("t: no change");
        Files.delete(folder.resolve("infra/slo/templates/deployments.yaml"));
        String status = repository.git("status", "--porcelain");
        assertThat(from.apply("HEAD:stacks/t.yaml").out())
                .containsPattern("restarts daemons  Deployment/slo.*: is removed");
        assertThat(repository.git("status", "--porcelain")).isEqualTo(status);

        Map.of(
                        "nope:stacks/t.yaml",
                        "git has no nope",
                        "main:stacks/u.yaml",
                        "no such file in main",
                        "main:../../t.yaml",
                        "no such file in main",
                        "main:infra/slo/Chart.yaml",
                        "main:infra/slo/Chart.yaml:1: ")
                .forEach((old, message) -> {
                    Exec.Result result = from.apply(old);
                    assertThat(result.status()).isEqualTo(2);
                    assertThat(result.err()).contains(message);
                });
    }
}
