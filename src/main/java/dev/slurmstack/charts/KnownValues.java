package dev.slurmstack.charts;

import dev.slurmstack.data.Json;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.TextFiles;
import java.util.List;

/**
 * The values that the pinned charts read. Helm passes any other in silence. The table lists, for each place in the
 * values that a chart does not hand on whole, the keys that it takes there.
 */
public final class KnownValues {
    private static final List<String[]> ROWS = TextFiles.resource(KnownValues.class, "known-values.tsv")
            .lines()
            .map(line -> line.split("\t"))
            .toList();

    private KnownValues() {}

    /** A sentence for each value that the chart would ignore. A chart on disk may be any version, and is not judged. */
    public static List<String> faults(Release release) {
        if (release.chart().isLocal() || Profiles.of(release.chart()).isEmpty()) {
            return List.of();
        }
        return ROWS.stream()
                .filter(row -> row[0].equals(release.chart().name()))
                .flatMap(row -> {
                    List<String> known = List.of(row[2].split(" "));
                    return Json.sorted(Json.at(release.values(), row[1])).keySet().stream()
                            .filter(key -> !known.contains(key))
                            .map(key ->
                                    "The chart " + row[0] + " has no value " + (row[1].isEmpty() ? "" : row[1] + ".")
                                            + key + ", and would ignore it. " + Suggest.sentence(key, known));
                })
                .toList();
    }
}
