package dev.slurmstack.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Manifests;
import dev.slurmstack.support.Cli;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
                .hasSize(59)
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

    private List<KubeObject> objects(String name) {
        return Manifests.read(name, TextFiles.read(out.resolve(name), Manifests.MOST_BYTES)).stream()
                .map(Manifests.Located::object)
                .toList();
    }
}
