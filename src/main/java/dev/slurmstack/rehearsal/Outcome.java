package dev.slurmstack.rehearsal;

import dev.slurmstack.data.Words;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.rehearsal.cluster.Landing;
import dev.slurmstack.rehearsal.cluster.LocalCluster;
import dev.slurmstack.spec.StackFile;
import java.util.List;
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
        Plan plan = Plan.of(file);
        var rehearsal = new Rehearsal(stage, file.path());
        plan.configSecrets().forEach(key -> rehearsal.engine().ask("config", "set", "--secret", key, "stand-in for " + key));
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
        return new Outcome(
                pending == 0
                        ? Optional.empty()
                        : Optional.of(Words.count(pending, "pod") + " of " + landings.size() + " stayed Pending"),
                landings,
                report.advice(preview.violations()) + report.pods(landings) + "\n" + report.parts());
    }

    public String verdict() {
        return failure.map(reason -> "Rehearsal failed: " + reason + ".")
                .orElse("Rehearsal passed: all " + landings.size() + " pods are bound.");
    }
}
