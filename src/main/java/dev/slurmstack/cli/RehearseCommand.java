package dev.slurmstack.cli;

import dev.slurmstack.charts.ChartRenderer;
import dev.slurmstack.data.Words;
import dev.slurmstack.placing.Surveyor;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.rehearsal.Outcome;
import dev.slurmstack.rehearsal.Stage;
import dev.slurmstack.spec.StackFile;
import dev.slurmstack.tools.Sandbox;
import dev.slurmstack.tools.Toolbox;
import dev.slurmstack.tools.Waits;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "rehearse",
        description = "Runs the real engine's preview and up, with the policy pack, against a throwaway local cluster.",
        footer = "  slurmstack rehearse stacks/dev.yaml --keep")
final class RehearseCommand implements Callable<Integer> {
    @Parameters(paramLabel = "STACK.yaml", description = "The stack file.")
    private Path stack;

    @Option(names = "--keep", description = "Leave the cluster up until Ctrl-C, and print its kubeconfig.")
    private boolean keep;

    @Option(names = "--real", description = "Let Pulumi's own Kubernetes provider install the real charts.")
    private boolean real;

    @Mixin
    private CommonOptions common;

    private final long start = System.nanoTime();

    @Override
    public Integer call() {
        StackFile file = StackFile.read(stack);
        // Read now, so that a mistake in it is bad input and not a failure of the engine.
        ChartRenderer charts = common.preflight().charts();
        var options = new Stage.Options(
                real,
                charts.directory(),
                charts.offline(),
                common.policyConfigFile(),
                Toolbox.ofThisProcess(),
                this::progress);
        try (var stage = new Stage(Plan.of(file, Surveyor.blind()), options)) {
            return rehearse(stage, file);
        } catch (RuntimeException e) {
            // Ctrl-C ends our children too, and what they then say is no news.
            if (Sandbox.isJvmEnding()) {
                return Slurmstack.FAILED;
            }
            throw e;
        }
    }

    private int rehearse(Stage stage, StackFile file) {
        Outcome outcome = Outcome.of(stage, file, this::progress);
        if (outcome.failure().isPresent() && Sandbox.isJvmEnding()) {
            return Slurmstack.FAILED;
        }
        common.out()
                .println("\n" + Terminal.painted(outcome.text()) + "\n" + outcome.verdict() + " It took " + seconds()
                        + " s.");
        if (keep) {
            common.out()
                    .println("\nThe cluster stays up until Ctrl-C:\n  export KUBECONFIG="
                            + Words.shellWord(
                                    stage.cluster().controlPlane().kubeconfig().toString()));
            while (!stage.sandbox().isClosed()) {
                stage.cluster().controlPlane().checkAlive();
                Waits.sleep(Duration.ofSeconds(1));
            }
        }
        return outcome.failure().isPresent() ? Slurmstack.FAILED : Slurmstack.FINE;
    }

    private void progress(String stage) {
        if (Terminal.showsProgress()) {
            common.err().printf("[%3d s] %s%n", seconds(), stage);
        }
    }

    private long seconds() {
        return Duration.ofNanos(System.nanoTime() - start).toSeconds();
    }
}
