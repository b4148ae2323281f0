package dev.slurmstack.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.support.ProjectFiles;
import dev.slurmstack.support.RealParts;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** Real kubelets, the real operator and Slurm. Each group deploys its own stack, and destroys it. */
@Tag("live")
class LiveTest {
    @TempDir
    static Path root;

    static LiveCluster cluster;

    @BeforeAll
    static void prepare() throws IOException {
        cluster = LiveCluster.fromEnvironment();
        assertThat(RealParts.TOOLS.onPath("pulumi-language-java"))
                .as("Pulumi's CLI with its Java host, on PATH")
                .isPresent();
        cluster.prepare();
        // A copy, because Pulumi's Java host would rebuild target/ under these tests.
        ProjectFiles.copyTo(project());
    }

    static Path project() {
        return root.resolve("project");
    }

    static Path folder(String name) {
        return root.resolve(name);
    }

    static Deployment deployment(String name) {
        return new Deployment(cluster, project(), folder(name));
    }

    @Nested
    class FromNothing extends FromNothingCases {}

    @Nested
    class Changes extends ChangeCases {}

    @Nested
    class Faults extends FaultCases {}

    @Nested
    class Features extends FeatureCases {}

    @Nested
    class Status extends StatusCases {}

    @Nested
    class Scaling extends ScalingCases {}

    @Nested
    class Health extends HealthCases {}

    @Nested
    class Patience extends PatienceCases {}

    @Nested
    class Teams extends TeamCases {}

    @Nested
    class Upgrade extends UpgradeCases {}
}
