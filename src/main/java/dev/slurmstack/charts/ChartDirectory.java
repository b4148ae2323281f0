package dev.slurmstack.charts;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.tools.Toolbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** A folder of charts by name, unpacked or as archives, which takes the place of their repositories. */
public record ChartDirectory(Optional<Path> folder) {
    public static final String VARIABLE = "SLURMSTACK_CHARTS";
    public static final ChartDirectory NONE = new ChartDirectory(Optional.empty());

    public static ChartDirectory of(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new BadInput(folder.toString(), 0, "no such folder of charts (from --charts or " + VARIABLE + ")");
        }
        return new ChartDirectory(Optional.of(folder.toAbsolutePath().normalize()));
    }

    public static ChartDirectory fromEnvironment() {
        return Toolbox.ofThisProcess()
                .variable(VARIABLE)
                .map(Path::of)
                .map(ChartDirectory::of)
                .orElse(NONE);
    }

    /** The local copy of the chart if the folder has one, and otherwise the chart itself. */
    public Chart resolve(Chart chart) {
        if (chart.isLocal() || folder.isEmpty()) {
            return chart;
        }
        Stream<String> archives = chart.version().map(Chart::bare).stream()
                .flatMap(version -> Stream.of("-" + version + ".tgz", "-v" + version + ".tgz"));
        return Stream.concat(archives, Stream.of("", ".tgz"))
                .map(suffix -> folder.get().resolve(chart.name() + suffix))
                .filter(path -> Files.isRegularFile(path) || Files.isRegularFile(path.resolve("Chart.yaml")))
                .findFirst()
                .map(Chart::at)
                .orElse(chart);
    }
}
