package dev.slurmstack.placing;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.PostRender;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Late;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Placement;
import dev.slurmstack.kube.Toleration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Chooses what to set, once it is known which values reach which pods.
 *
 * @param given the user's values
 * @param plain what the chart renders with those alone
 */
record Tuning(Ground ground, ObjectNode given, List<KubeObject> plain, Map<Knob, List<Seat>> reach) {
    /** The user's values, with the best knob of each seat set for each of the fields. */
    ObjectNode values(Set<Facet> fields) {
        JsonNode[] settings = reach.values().stream()
                .flatMap(List::stream)
                .flatMap(seat -> fields.stream()
                        .filter(field -> !field.in(lackedBy(seat)).isMissingNode())
                        .flatMap(field ->
                                knobsOf(seat, field)
                                        .max(Comparator.comparingInt(knob ->
                                                field.in(sharedWish(knob)).size()))
                                        .stream()))
                .distinct()
                .filter(knob -> !knob.field().in(sharedWish(knob)).isMissingNode())
                .map(knob -> knob.set(settingOf(knob)))
                .toArray(JsonNode[]::new);
        return Json.overlay(given, settings);
    }

    /** What the values have left undone. */
    PostRender rest(List<Seat> rendered) {
        SortedMap<String, Placement> additions = new TreeMap<>();
        rendered.stream()
                .filter(seat -> seat.isPod() && PostRender.reaches(seat.object()))
                .collect(groupingBy(seat -> seat.id().kind()))
                .forEach((kind, seats) -> {
                    // A Job's name often changes with each revision, so a kind is named whole where it can be.
                    boolean alike =
                            seats.stream().map(this::wantedBy).distinct().count() == 1;
                    seats.stream()
                            .filter(seat -> !wantedBy(seat)
                                    .missingFrom(seat.placement())
                                    .equals(Placement.ANYWHERE))
                            .forEach(seat ->
                                    additions.put(alike ? kind : seat.object().ref(), wantedBy(seat)));
                });
        // The script is written before any Output is known.
        additions
                .entrySet()
                .removeIf(entry -> Late.in(entry.getKey() + entry.getValue().toJson()));
        return new PostRender(additions);
    }

    /** A DaemonSet may fall back on a value that we set for another pod, which no mark shows. */
    boolean pinsADaemon(List<Seat> rendered) {
        return rendered.stream().filter(seat -> seat.role() == Seat.Role.DAEMON).anyMatch(seat -> {
            Placement extra =
                    seat.placement().missingFrom(untouched(seat).placement().and(wantedBy(seat)));
            return !extra.nodeSelector().isEmpty()
                    || extra.affinity().isPresent() && wantedBy(seat).affinity().isEmpty();
        });
    }

    private Stream<Knob> knobsOf(Seat seat, Facet field) {
        return reach.keySet().stream()
                .filter(knob -> knob.field() == field)
                .filter(knob -> reach.get(knob).stream().map(Seat::id).anyMatch(seat.id()::equals));
    }

    /** What the user has set in the values is the user's. A list of tolerations is added to where it falls short. */
    private Placement wantedBy(Seat seat) {
        ObjectNode wanted = ground.wantedBy(untouched(seat)).toJson();
        Stream.of(Facet.values())
                .filter(field ->
                        knobsOf(seat, field).anyMatch(knob -> isTaken(knob) && !fallsShort(knob, untouched(seat))))
                .forEach(field -> wanted.remove(field.key()));
        return Placement.read(wanted);
    }

    private boolean fallsShort(Knob knob, Seat seat) {
        if (knob.field() != Facet.TOLERATIONS || !knob.in(given).isArray()) {
            return false;
        }
        Placement wanted = ground.wantedBy(seat);
        Placement asItIs = seat.placement().and(new Placement(List.of(), wanted.nodeSelector(), wanted.affinity()));
        return seat.role() == Seat.Role.DAEMON || ground.pools().stream().noneMatch(asItIs::admits);
    }

    /** A copy of the chart's own values has empty ones, and those say nothing. The labels of two selectors add up. */
    private boolean isTaken(Knob knob) {
        JsonNode value = knob.in(given);
        return value.isContainerNode()
                ? !value.isEmpty() && knob.field() != Facet.NODE_SELECTOR
                : !value.isMissingNode() && !value.asText().isEmpty();
    }

    private Placement lackedBy(Seat seat) {
        return wantedBy(seat).missingFrom(untouched(seat).placement());
    }

    private Seat untouched(Seat seat) {
        return seat.in(plain).orElse(seat);
    }

    /** A knob may carry only what every pod that it reaches should have. */
    private Placement sharedWish(Knob knob) {
        return reach.get(knob).stream()
                .map(this::wantedBy)
                .reduce(Placement::sharedWith)
                .orElseThrow();
    }

    /** Helm merges a map with the chart's default, and replaces a list. So the tolerations that it would drop are repeated. */
    private JsonNode settingOf(Knob knob) {
        if (knob.field() != Facet.TOLERATIONS) {
            return Json.merge(knob.field().in(sharedWish(knob)), knob.in(given).isObject() ? knob.in(given) : obj());
        }
        List<Toleration> displaced = reach.get(knob).stream()
                .flatMap(seat -> untouched(seat).placement().missingFrom(seat.placement()).tolerations().stream())
                .toList();
        return knob.field().in(Placement.ANYWHERE.tolerating(displaced).and(sharedWish(knob)));
    }
}
