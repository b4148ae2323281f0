package dev.slurmstack.rehearsal;

import dev.slurmstack.charts.Chart;
import dev.slurmstack.charts.ChartDirectory;
import dev.slurmstack.charts.ChartRenderer;
import dev.slurmstack.charts.Profiles;
import dev.slurmstack.charts.Release;
import dev.slurmstack.feature.releases.ReleasesFeature;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.tools.Sandbox;
import dev.slurmstack.tools.ToolFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Gathers a rehearsal's charts in one folder, so that nothing after this needs a network or the user's Helm login. */
final class LocalCharts {
    private LocalCharts() {}

    /** @param pinnedToo whether to download the charts for which a profile would do */
    static ChartDirectory gather(
            Sandbox sandbox, Plan plan, ChartRenderer user, boolean pinnedToo, Consumer<String> progress) {
        Path folder = sandbox.folder("charts");
        for (Release release : plan.releases()) {
            Chart chart = release.chart();
            Chart found = user.directory().resolve(chart);
            if (found.isLocal() && !chart.isLocal()) {
                link(folder, Path.of(found.reference()));
            } else if (!chart.isLocal()
                    && (pinnedToo
                            || Profiles.of(chart).isEmpty()
                            || ReleasesFeature.of(plan.spec()).containsKey(release.name()))) {
                pull(user, chart, folder, progress);
            }
        }
        return ChartDirectory.of(folder);
    }

    private static void pull(ChartRenderer user, Chart chart, Path folder, Consumer<String> progress) {
        String remedy = " Put it in the folder of --charts or " + ChartDirectory.VARIABLE + ".";
        if (user.offline()) {
            throw new ToolFailure("the chart " + chart + " is not at hand offline." + remedy);
        }
        progress.accept("Downloading " + chart);
        try {
            user.helm().orElseThrow().pull(chart, folder);
        } catch (ToolFailure e) {
            throw new ToolFailure("the chart " + chart + " cannot be had (" + e.getMessage() + ")." + remedy, e);
        }
    }

    private static void link(Path folder, Path chart) {
        Path link = folder.resolve(chart.getFileName());
        try {
            if (!Files.exists(link)) {
                Files.createSymbolicLink(link, chart);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
