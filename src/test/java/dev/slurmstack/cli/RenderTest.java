package dev.slurmstack.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Manifests;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.preflight.RenderedFiles;
import dev.slurmstack.support.Cli;
import dev.slurmstack.support.Snapshots;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Folders;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RenderTest {
    @TempDir
    Path out;

    @Test
    void writesEveryPartAndRemovesOnlyItsOwnStaleFiles() {
        Path mine = TextFiles.write(out.resolve("values/mine.yaml"), "a: b\n");
        assertThat(Cli.run("render", "stacks/dev.yaml", "--out", out).status()).isZero();
        assertThat(out.resolve("values/nvidia-device-plugin.yaml")).exists();
        assertThat(out.resolve("slurm/slurm.conf")).content().contains("PartitionName=gpu", "GresTypes=gpu,neuron");
        assertThat(objects("nodes.yaml")).hasSize(7);
        assertThat(objects("pods.yaml"))
                .hasSize(63)
                .allMatch(object -> object.kind().equals("Pod"));
        assertThat(objects("objects.yaml"))
                .filteredOn(object -> object.kind().equals("Secret"))
                .hasSize(2)
                .allMatch(secret -> new String(
                                Base64.getDecoder()
                                        .decode(secret.json()
                                                .path("data")
                                                .elements()
                                                .next()
                                                .asText()),
                                StandardCharsets.UTF_8)
                        .startsWith("<secret"));

        assertThat(Cli.run("render", "stacks/npu.yaml", "--out", out).status()).isZero();
        assertThat(out.resolve("values/nvidia-device-plugin.yaml")).doesNotExist();
        assertThat(mine).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {"nodes.yaml", "values/slurm.yaml", "slurm"})
    void aFileOfTheUsersIsNeverReplaced(String name) {
        Path mine = TextFiles.write(out.resolve(name), "mine\n");
        Exec.Result result = Cli.run("render", "stacks/dev.yaml", "--out", out);
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(mine + ": is in the way");
        assertThat(mine).hasContent("mine");
        assertThat(Folders.files(out)).containsExactly(mine);
    }

    @ParameterizedTest
    @CsvSource({"pods.yaml, slurm.yaml", "values, ''", ".rendered, slurm.yaml"})
    void noLinkIsFollowedEvenWhereAFileOfOursWas(String name, String target, @TempDir Path elsewhere)
            throws IOException {
        Path theirs = TextFiles.write(elsewhere.resolve("slurm.yaml"), "theirs\n");
        assertThat(Cli.run("render", "stacks/dev.yaml", "--out", out).status()).isZero();
        Folders.delete(out.resolve(name));
        Files.createSymbolicLink(out.resolve(name), elsewhere.resolve(target));
        Exec.Result result = Cli.run("render", "stacks/dev.yaml", "--out", out);
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("is a link");
        assertThat(theirs).hasContent("theirs");
        assertThat(Folders.files(elsewhere)).containsExactly(theirs);
    }

    /** Every feature is opt-in: one that is added and left unset changes no byte of this. */
    @Test
    void aStackThatUsesNoOptionalFeatureRendersAsItAlwaysHas() {
        Plan plan = Stacks.plan(Stacks.EKS + "  gpu: {instanceType: g6e.xlarge, size: 1}\n");
        Snapshots.matches(
                "plain-stack.txt",
                RenderedFiles.of(plan, Stacks.preflight().read(plan).build()).entrySet().stream()
                        .map(file -> "==> " + file.getKey() + "\n" + file.getValue())
                        .collect(joining()));
    }

    private List<KubeObject> objects(String name) {
        return Manifests.read(name, TextFiles.read(out.resolve(name), Manifests.MOST_BYTES)).stream()
                .map(Manifests.Located::object)
                .toList();
    }
}
