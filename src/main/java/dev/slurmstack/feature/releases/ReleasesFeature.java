package dev.slurmstack.feature.releases;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Chart;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.Json;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.plan.Bundle;
import dev.slurmstack.plan.Feature;
import dev.slurmstack.plan.Site;
import dev.slurmstack.spec.Form;
import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.Mistakes;
import dev.slurmstack.spec.PlacementChecks;
import dev.slurmstack.spec.StackSpec;
import java.util.Map;
import java.util.stream.Stream;

/** Charts that get the services' placement. */
public record ReleasesFeature() implements Feature {
    public record Keys(
            @Key(value = "More charts by release name. They are installed once every pool exists.", form = Form.NAME)
            Map<String, ReleaseSpec> releases) {}

    @Override
    public Class<Keys> keys() {
        return Keys.class;
    }

    public static Map<String, ReleaseSpec> of(StackSpec spec) {
        return spec.keys(Keys.class).releases();
    }

    @Override
    public void check(StackSpec spec, Mistakes mistakes) {
        of(spec).forEach((name, release) -> checkRelease(name, release, mistakes));
    }

    private static void checkRelease(String name, ReleaseSpec release, Mistakes mistakes) {
        String path = "releases." + name;
        boolean whole = release.isLocal() || release.chart().startsWith("oci://");
        mistakes.addIf(
                StackSpec.OWN_RELEASES.contains(name),
                path,
                "is the name of a release of ours. Choose another, or set its values under `values`.");
        mistakes.addIf(
                !whole && release.repository().isEmpty() && mistakes.isWhole(path),
                path + ".chart",
                "needs a `repository`. For a folder, write ./" + release.chart() + ".");
        mistakes.addIf(
                whole && release.repository().isPresent(),
                path + ".repository",
                "is not used for a path or an oci:// address. Remove it.");
        new PlacementChecks(mistakes).check(path, release.placement());
    }

    @Override
    public Map<String, String> paths(StackSpec spec) {
        return of(spec).entrySet().stream()
                .filter(release -> release.getValue().isLocal())
                .collect(toMap(
                        release -> "releases." + release.getKey() + ".chart",
                        release -> release.getValue().chart()));
    }

    /** Last, because Helm waits for a chart's pods, and those may want any pool. */
    @Override
    public Stream<Bundle> bundles(Site site) {
        return of(site.spec()).entrySet().stream()
                .map(release -> new Bundle(
                        "Releases",
                        "releases",
                        "releases." + release.getKey(),
                        Bundle.Phase.LAST,
                        scope -> declare(site, scope, release.getKey(), release.getValue())));
    }

    private static void declare(Site site, Scope scope, String name, ReleaseSpec spec) {
        Chart chart = spec.isLocal()
                ? Chart.at(site.file().path().resolveSibling(spec.chart()).normalize())
                : new Chart(spec.chart(), spec.repository(), spec.version());
        ObjectNode placement =
                site.placement().refinedBy(spec.placement().toPlacement()).toJson();
        ObjectNode placed = spec.placementPaths().stream()
                .filter(path -> !placement.isEmpty())
                .map(path -> Json.nest(path, placement))
                .reduce(obj(), Json::merge);
        String namespace = spec.namespace().orElse(site.namespace());
        scope.release(
                name,
                new Release(
                        name,
                        namespace,
                        chart,
                        Json.overlay(placed, spec.values().orElse(obj()))),
                !namespace.equals(site.namespace()));
    }
}
