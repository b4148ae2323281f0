package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Chart;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.Json;
import dev.slurmstack.spec.ReleaseSpec;
import java.nio.file.Path;

/** The user's own charts. */
final class ReleasesPlan {
    private ReleasesPlan() {}

    static Bundle of(Site site, Path stackFile) {
        return Bundle.EMPTY.then(site.spec().releases().entrySet().stream()
                .map(entry -> install(site, stackFile, entry.getKey(), entry.getValue()))
                .toList());
    }

    private static Part install(Site site, Path stackFile, String name, ReleaseSpec spec) {
        Chart chart = spec.isLocal()
                ? Chart.at(stackFile.resolveSibling(spec.chart()).normalize())
                : new Chart(spec.chart(), spec.repository(), spec.version());
        ObjectNode placement =
                site.placement().refinedBy(spec.placement().toPlacement()).toJson();
        ObjectNode placed = spec.placementPaths().stream()
                .filter(path -> !placement.isEmpty())
                .map(path -> Json.nest(path, placement))
                .reduce(obj(), Json::merge);
        String namespace = spec.namespace().orElse(site.namespace());
        return new Part.Install(
                name,
                new Release(
                        name, namespace, chart, Json.merge(placed, spec.values().orElse(obj()))),
                !namespace.equals(site.namespace()));
    }
}
