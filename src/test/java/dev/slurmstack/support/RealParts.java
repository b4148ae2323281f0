package dev.slurmstack.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.slurmstack.charts.ChartDirectory;
import dev.slurmstack.charts.ChartRenderer;
import dev.slurmstack.charts.Helm;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.rehearsal.Stage;
import dev.slurmstack.rehearsal.cluster.ControlPlane;
import dev.slurmstack.rehearsal.slurm.SlurmInstall;
import dev.slurmstack.tools.Sandbox;
import dev.slurmstack.tools.Tool;
import dev.slurmstack.tools.ToolFailure;
import dev.slurmstack.tools.Toolbox;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/** The real programs and charts that tests check us against. A profile fails without its own; a test that needs what the machine forbids is skipped, with why. */
public final class RealParts {
    public static final Toolbox TOOLS = Toolbox.ofThisProcess();

    private RealParts() {}

    public static Path tool(Tool tool) {
        return TOOLS.require(tool, System.err::println);
    }

    public static Helm helm() {
        return new Helm(tool(Tool.HELM), TOOLS.environment());
    }

    public static ChartRenderer charts() {
        ChartDirectory directory = ChartDirectory.fromEnvironment();
        assertThat(directory.folder())
                .as("SLURMSTACK_CHARTS, a folder of the pinned charts (scripts/download-pinned)")
                .isPresent();
        return new ChartRenderer(directory, Optional.of(helm()), true);
    }

    public static Path program(String name) {
        Optional<Path> found = TOOLS.onPath(name);
        assumeTrue(found.isPresent(), name + " is not on PATH");
        return found.get();
    }

    /** For a profile that is about this program, and that must not pass without it. */
    public static void require(String name) {
        assertThat(TOOLS.onPath(name)).as("%s, on PATH", name).isPresent();
    }

    public static SlurmInstall slurm() {
        try {
            return SlurmInstall.find(TOOLS, false, System.err::println);
        } catch (ToolFailure e) {
            return org.junit.jupiter.api.Assumptions.abort(e.getMessage());
        }
    }

    public static ControlPlane controlPlane(Sandbox sandbox, ControlPlane.Admission... admission) {
        return new ControlPlane(sandbox, RealParts::tool, Set.of(admission));
    }

    public static Stage stage(Plan plan, Optional<Path> policyConfig) {
        return new Stage(
                plan,
                new Stage.Options(false, ChartDirectory.fromEnvironment(), true, policyConfig, TOOLS, line -> {}));
    }

    /** With Pulumi's own Kubernetes provider and the real charts. */
    public static Stage realStage(Plan plan, Optional<Path> policyConfig) {
        require("pulumi-resource-kubernetes");
        return new Stage(plan, new Stage.Options(true, charts().directory(), true, policyConfig, TOOLS, line -> {}));
    }
}
