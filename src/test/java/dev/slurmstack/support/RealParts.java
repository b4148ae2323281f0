package dev.slurmstack.support;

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

/** The real programs and charts that tests check us against. Those that cannot be installed skip the test, with why. */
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
        assumeTrue(directory.folder().isPresent(), "SLURMSTACK_CHARTS names no folder of the pinned charts");
        return new ChartRenderer(directory, Optional.of(helm()), true);
    }

    public static Path program(String name) {
        Optional<Path> found = TOOLS.onPath(name);
        assumeTrue(found.isPresent(), name + " is not on PATH");
        return found.get();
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
        program("pulumi-resource-kubernetes");
        return new Stage(plan, new Stage.Options(true, charts().directory(), true, policyConfig, TOOLS, line -> {}));
    }
}
