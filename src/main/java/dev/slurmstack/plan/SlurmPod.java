package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.spec.AdditionsSpec;
import dev.slurmstack.spec.ControllerSpec;
import dev.slurmstack.spec.LoginSpec;
import dev.slurmstack.spec.PodKeys;
import dev.slurmstack.spec.PoolSpec;
import dev.slurmstack.spec.Sections;
import java.util.Optional;
import java.util.stream.Stream;

/** One kind of Slurm pod, with all that the stack file and its features add to it. */
public record SlurmPod(Kind kind, String name, PodKeys keys, String image, Extras extras) {
    public enum Kind {
        CONTROLLER("slurmctld"),
        LOGIN("login"),
        WORKER("slurmd"),
        REST_API("slurmrestd"),
        ACCOUNTING("slurmdbd");

        /** The name of its main container, of that container's port, and of its stock image. */
        public final String daemon;

        Kind(String daemon) {
            this.daemon = daemon;
        }

        /** Whether people work in it. */
        public boolean hasShells() {
            return this == LOGIN || this == WORKER;
        }
    }

    static SlurmPod controller(Site site) {
        ControllerSpec spec = site.spec().controller();
        return of(
                site,
                Kind.CONTROLLER,
                "controller",
                spec.pod(),
                Extras.NONE,
                given(spec.additions(), spec.initScript()));
    }

    static SlurmPod login(Site site) {
        LoginSpec spec = site.spec().login();
        return of(
                site,
                Kind.LOGIN,
                "login",
                spec.pod(),
                DataMounts.of(site, spec.data()),
                given(spec.additions(), spec.initScript()));
    }

    static SlurmPod worker(Site site, Pool pool) {
        PoolSpec spec = pool.spec();
        Extras scratch = spec.localScratch()
                .map(path -> Extras.mounted(Extras.emptyDir(), Extras.at("local-scratch", path)))
                .orElse(Extras.NONE);
        return of(
                site,
                Kind.WORKER,
                "worker-" + pool.name(),
                spec.pod(),
                DataMounts.of(site, spec.data()).plus(scratch),
                given(spec.additions(), spec.initScript()));
    }

    static SlurmPod restApi(Site site) {
        return service(
                site,
                Kind.REST_API,
                site.spec().restApi().pod(),
                site.spec().restApi().additions());
    }

    /** One that runs no script of the user's. */
    public static SlurmPod service(Site site, Kind kind, PodKeys keys, AdditionsSpec additions) {
        return of(site, kind, kind.daemon, keys, Extras.NONE, Extras.of(additions));
    }

    static Stream<SlurmPod> all(Site site) {
        return Stream.concat(
                Stream.of(controller(site), login(site), restApi(site)),
                site.workers().stream().map(pool -> worker(site, pool)));
    }

    private static Extras given(AdditionsSpec additions, Optional<String> script) {
        return Extras.of(additions)
                .plus(script.map(text -> Extras.step(ExtraValues.USERS_SCRIPT, text))
                        .orElse(Extras.NONE));
    }

    private static SlurmPod of(Site site, Kind kind, String name, PodKeys keys, Extras data, Extras given) {
        String variant = Sections.all(Feature.class)
                .map(feature -> feature.imageSuffix(site, kind))
                .collect(joining());
        String image = keys.image().orElse(Pins.slurmImage(kind.daemon + variant));
        var bare = new SlurmPod(kind, name, keys, image, data.plus(given));
        Extras added = Sections.all(Feature.class)
                .map(feature -> feature.addToPod(site, bare))
                .reduce(data, Extras::plus);
        return new SlurmPod(kind, name, keys, image, added.plus(given));
    }

    ExtraValues extraValues() {
        return new ExtraValues(kind, Names.initScripts(name), extras);
    }

    /** A container of the operator's beside it. It runs the same image, so that a node pulls one. */
    ObjectNode helper() {
        return obj("image", ChartImages.inParts(image), "resources", Requests.HELPER.asRequests());
    }

    /** The chart's values for it as a service. */
    public ObjectNode values(Site site, Resources usual, ObjectNode own) {
        return values(Requests.resources(usual, keys), site.placementOf(keys), own);
    }

    /** @param own what is particular to it, merged before the user's raw values */
    ObjectNode values(ObjectNode resources, Placement placement, ObjectNode own) {
        return Json.overlay(
                obj(
                        kind.daemon,
                        obj("image", ChartImages.inParts(image), "resources", resources),
                        "podSpec",
                        placement),
                extraValues().toJson(),
                own,
                keys.values().orElse(obj()));
    }
}
