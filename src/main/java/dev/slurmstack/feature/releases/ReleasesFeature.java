package dev.slurmstack.feature.releases;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.toMap;

import dev.slurmstack.charts.Chart;
import dev.slurmstack.charts.Helm;
import dev.slurmstack.charts.Release;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.placing.Ground;
import dev.slurmstack.placing.Placed;
import dev.slurmstack.placing.Room;
import dev.slurmstack.placing.Surveyor;
import dev.slurmstack.plan.Bundle;
import dev.slurmstack.plan.Feature;
import dev.slurmstack.plan.Pool;
import dev.slurmstack.plan.Site;
import dev.slurmstack.spec.EksSpec;
import dev.slurmstack.spec.Form;
import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.Mistakes;
import dev.slurmstack.spec.PlacementChecks;
import dev.slurmstack.spec.StackSpec;
import java.util.Map;
import java.util.stream.Stream;

/** The user's charts, placed so that their pods find a node. */
public record ReleasesFeature() implements Feature {
    public record Keys(
            @Key(
                    value = "Helm charts of your own, by release name. They are installed once every pool exists.",
                    form = Form.NAME)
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
                        scope -> declare(site, scope, release.getKey())));
    }

    private static void declare(Site site, Scope scope, String name) {
        Release release = placed(site).get(name).release();
        scope.release(name, release, !release.namespace().equals(site.namespace()));
    }

    /** Whoever places a release by hand, or sets the headroom, has counted on that headroom. It is used up first. */
    @Override
    public Resources roomOn(Site site, Pool pool, Resources headroom) {
        boolean labelsMayCome = placed(site).values().stream()
                .anyMatch(release -> release.room().labelsNodes());
        Resources beside = Resources.NONE;
        Resources within = Resources.NONE;
        for (Map.Entry<String, Placed> release : placed(site).entrySet()) {
            Room room = release.getValue().room();
            if (of(site.spec()).get(release.getKey()).placementPaths().isEmpty()) {
                beside = beside.plus(room.ofDaemonsOn(pool.name(), labelsMayCome));
            } else {
                within = within.plus(room.ofDaemonsOn(pool.name(), labelsMayCome));
            }
            if (pool.spec().headroom().isEmpty()) {
                within = within.plus(room.ofServicesOn(
                        pool.name(),
                        name -> site.workers().stream().map(Pool::name).anyMatch(name::equals)));
            }
        }
        return beside.plus(within.max(headroom).minus(headroom));
    }

    private static Map<String, Placed> placed(Site site) {
        return site.charts()
                .place(of(site.spec()).entrySet().stream()
                        .map(release -> request(site, release.getKey(), release.getValue()))
                        .toList());
    }

    private static Surveyor.Request request(Site site, String name, ReleaseSpec spec) {
        Chart chart = spec.isLocal()
                ? Chart.at(site.file().path().resolveSibling(spec.chart()).normalize())
                : new Chart(spec.chart(), spec.repository(), spec.version());
        return new Surveyor.Request(
                new Release(
                        name,
                        spec.namespace().orElse(site.namespace()),
                        chart,
                        spec.values().orElse(obj())),
                new Ground(
                        site.pools().stream().map(Pool::nodes).toList(),
                        site.placement(),
                        spec.placement().toPlacement(),
                        site.spec().eks().map(EksSpec::version).orElse(Helm.ASSUMED_KUBERNETES)),
                spec.placementPaths());
    }
}
