package dev.slurmstack.rehearsal;

import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Words;
import dev.slurmstack.placing.Surveyor;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.rehearsal.cluster.AgentRun;
import dev.slurmstack.rehearsal.cluster.Landing;
import dev.slurmstack.rehearsal.cluster.LocalCluster;
import dev.slurmstack.rehearsal.slurm.SlurmInstall;
import dev.slurmstack.rehearsal.slurm.SlurmTrial;
import dev.slurmstack.spec.StackFile;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Tool;
import dev.slurmstack.tools.ToolFailure;
import dev.slurmstack.tools.Toolbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * How a rehearsal went.
 *
 * @param failure why it failed; empty if it passed
 * @param text the report
 */
public record Outcome(Optional<String> failure, List<Landing> landings, String text) {
    /** Runs {@code preview} and {@code up} with the pack, and lets the scheduler place every pod. */
    public static Outcome of(Stage stage, StackFile file, Consumer<String> progress) {
        Plan plan = Plan.of(file, Surveyor.blind());
        var rehearsal = new Rehearsal(stage, file.path());
        plan.configSecrets()
                .forEach(key -> rehearsal.engine().ask("config", "set", "--secret", key, "stand-in for " + key));
        progress.accept("pulumi preview, with the policy pack");
        EngineRun preview = rehearsal.preview(rehearsal.withPack());
        if (!preview.succeeded()) {
            return new Outcome(
                    Optional.of("pulumi preview failed, and nothing was created"), List.of(), preview.failure() + "\n");
        }
        progress.accept("pulumi up: " + Words.count(preview.steps().size(), "resource"));
        EngineRun up = rehearsal.up(plan.pools().size(), rehearsal.withPack());
        LocalCluster cluster = stage.cluster();
        if (up.succeeded()) {
            progress.accept("Waiting for the scheduler");
            cluster.settle();
        } else if (cluster.stuck().isEmpty()) {
            return new Outcome(Optional.of("pulumi up failed"), cluster.landings(), up.failure() + "\n");
        }
        List<Landing> landings = cluster.landings();
        long pending =
                landings.stream().filter(landing -> landing.node().isEmpty()).count();
        var report = new RehearsalReport(stage, plan, rehearsal.engineVersion());
        String start = report.advice(preview.violations()) + report.pods(landings) + "\n";
        if (pending > 0) {
            return new Outcome(
                    Optional.of(Words.count(pending, "pod") + " of " + landings.size() + " stayed Pending"),
                    landings,
                    start + report.parts(List.of()));
        }
        List<String> alsoReal = new ArrayList<>();
        SlurmTrial slurm = trySlurm(stage, plan, alsoReal, progress);
        return new Outcome(slurm.failure(), landings, start + slurm.text() + "\n" + report.parts(alsoReal));
    }

    /** The agent runs first, because workers take their place in the topology from what it writes. */
    private static SlurmTrial trySlurm(Stage stage, Plan plan, List<String> real, Consumer<String> progress) {
        Toolbox tools = stage.options().tools();
        AgentRun.of(
                        stage.sandbox(),
                        stage.cluster().controlPlane(),
                        plan.namespace(),
                        () -> tools.require(Tool.KUBECTL, progress))
                .ifPresent(agent -> {
                    Exec.Result pass = stage.sandbox().run(agent.with(Map.of("ONCE", "true")));
                    if (!pass.succeeded()) {
                        throw new ToolFailure("the node agent failed: " + pass.lastLine());
                    }
                    real.add("the node agent's script, under its own service account");
                });
        progress.accept("Starting slurmctld on the generated files");
        SlurmTrial slurm = SlurmTrial.of(
                stage.sandbox(),
                stage.cluster().api(),
                plan.namespace(),
                () -> SlurmInstall.find(tools, stage.options().offline(), progress));
        slurm.version()
                .ifPresent(version -> real.add("slurmctld " + version
                        + ", on the nodes, GRES, partitions and topology (" + Pins.SLURM_VERSION + " is deployed)"));
        return slurm;
    }

    public String verdict() {
        return failure.map(reason -> "Rehearsal failed: " + reason + ".")
                .orElse("Rehearsal passed: all " + landings.size() + " pods are bound.");
    }
}
