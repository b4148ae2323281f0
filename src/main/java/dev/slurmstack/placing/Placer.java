package dev.slurmstack.placing;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.PostRender;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Placement;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Places a release's pods, by the first of these that works: the top level of its values, the values that rendering
 * shows to reach each pod, and a post-renderer. The result follows from the chart and the stack alone.
 *
 * @param release with the user's values alone
 * @param render empty where Helm refuses the values
 */
record Placer(
        Release release,
        Ground ground,
        Function<ObjectNode, Optional<List<KubeObject>>> render,
        Supplier<List<Knob>> knobs) {
    static final List<String> TOP_LEVEL = List.of("");

    /** The release with the services' placement at each of the paths, under the user's values. */
    static Release at(List<String> paths, Release release, Ground ground) {
        ObjectNode placement = ground.ofServices().toJson();
        ObjectNode placed = paths.stream()
                .filter(path -> !placement.isEmpty())
                .map(path -> Json.nest(path, placement))
                .reduce(obj(), Json::merge);
        return release.with(Json.overlay(placed, release.values()), PostRender.NONE);
    }

    Placed byHand(List<String> paths) {
        Release placed = at(paths, release, ground);
        return result(placed, render.apply(placed.values()).orElse(List.of()));
    }

    Placed byItself() {
        Release usual = at(TOP_LEVEL, release, ground);
        Optional<List<KubeObject>> rendered = render.apply(usual.values());
        if (rendered.filter(this::isWellPlaced).isPresent()) {
            return result(usual, rendered.get());
        }
        // A chart that renders, or has its pods, only against a cluster tells us nothing. It keeps the usual values.
        return (usual.equals(release) ? rendered : render.apply(release.values()))
                .map(this::byProbing)
                .filter(placed -> rendered.isEmpty()
                        || !placed.release().equals(release)
                        || !Seat.of(rendered.get()).isEmpty())
                .orElseGet(() -> result(usual, rendered.orElse(List.of())));
    }

    private boolean isWellPlaced(List<KubeObject> objects) {
        List<Seat> seats = Seat.of(objects);
        return !seats.isEmpty()
                && seats.stream().allMatch(seat -> {
                    Placement lacking = ground.ofServices().missingFrom(seat.placement());
                    boolean hasANode = ground.suiting(seat).stream().anyMatch(seat.placement()::admits);
                    return seat.role() != Seat.Role.DAEMON && lacking.equals(Placement.ANYWHERE) && hasANode;
                });
    }

    private Placed byProbing(List<KubeObject> plain) {
        var probe = new Probe(
                render,
                release.values(),
                Seat.of(plain).stream().filter(Seat::isPod).map(Seat::id).toList());
        List<Knob> useful = knobs.get().stream()
                .filter(knob -> knob.isOpenIn(release.values()))
                .filter(knob -> Stream.of(ground.ofServices(), ground.ofDaemons())
                        .anyMatch(placement -> !knob.field().in(placement).isMissingNode()))
                .toList();
        var tuning = new Tuning(ground, release.values(), plain, probe.reachOf(useful));
        for (Set<Facet> fields : List.of(EnumSet.allOf(Facet.class), EnumSet.of(Facet.TOLERATIONS))) {
            ObjectNode values = tuning.values(fields);
            Optional<List<KubeObject>> rendered = (values.equals(release.values())
                            ? Optional.of(plain)
                            : render.apply(values))
                    .filter(objects -> probe.hasTheSamePods(Seat.of(objects)) && !tuning.pinsADaemon(Seat.of(objects)));
            if (rendered.isPresent()) {
                return result(release.with(values, tuning.rest(Seat.of(rendered.get()))), rendered.get());
            }
        }
        return result(release.with(release.values(), tuning.rest(Seat.of(plain))), plain);
    }

    private Placed result(Release placed, List<KubeObject> rendered) {
        List<KubeObject> objects =
                rendered.stream().map(placed.postRender()::applied).toList();
        return new Placed(placed, Room.of(objects, ground.pools()), Optional.empty());
    }
}
