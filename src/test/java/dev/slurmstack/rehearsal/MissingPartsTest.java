package dev.slurmstack.rehearsal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slurmstack.charts.ChartDirectory;
import dev.slurmstack.charts.ChartRenderer;
import dev.slurmstack.charts.Helm;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Folders;
import dev.slurmstack.tools.Sandbox;
import dev.slurmstack.tools.Toolbox;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MissingPartsTest {
    @TempDir
    Path folder;

    @Test
    void aProviderThatCannotBeHadIsNamed() {
        var tools = new Toolbox(Map.of("HOME", folder.toString()));
        assertThatThrownBy(() -> RealProvider.find(tools, Path.of("/bin/false"), false, line -> {}))
                .hasMessageContaining("Kubernetes provider " + Pins.KUBERNETES_PROVIDER + " cannot be had")
                .hasMessageContaining("pulumi-resource-kubernetes on PATH");
    }

    @Test
    void theProviderIsTakenFromPulumisPluginCache() {
        Path cached = Folders.script(
                folder.resolve(".pulumi/plugins/resource-kubernetes-v" + Pins.KUBERNETES_PROVIDER
                        + "/pulumi-resource-kubernetes"),
                "#!/bin/sh\n");
        assertThat(RealProvider.find(
                        new Toolbox(Map.of("HOME", folder.toString())), Path.of("/bin/false"), true, line -> {}))
                .isEqualTo(cached);
    }

    @Test
    void aChartThatCannotBeHadIsNamed() {
        var failing =
                new ChartRenderer(ChartDirectory.NONE, Optional.of(new Helm(Path.of("/bin/false"), Map.of())), false);
        try (var sandbox = new Sandbox()) {
            assertThatThrownBy(() -> LocalCharts.gather(sandbox, Stacks.plan(Stacks.EKS), failing, true, line -> {}))
                    .hasMessageContaining("cert-manager v1.21.1 cannot be had")
                    .hasMessageContaining("--charts");
        }
    }
}
