package dev.slurmstack.placing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Learns which values reach which pods: each knob gets a mark of its own, and one rendering shows where the marks land.
 *
 * @param render empty where Helm refuses the values
 * @param pods those that the chart has with the user's values alone
 */
record Probe(Function<ObjectNode, Optional<List<KubeObject>>> render, ObjectNode values, List<Seat.Id> pods) {
    private static final String MARK = "probe.slurmstack.dev/";

    /** Each knob that reaches something, in the order given, with its seats as they look when it is set. */
    Map<Knob, List<Seat>> reachOf(List<Knob> knobs) {
        Map<Knob, List<Seat>> reach = new LinkedHashMap<>();
        if (knobs.isEmpty()) {
            return reach;
        }
        JsonNode[] marks = IntStream.range(0, knobs.size())
                .mapToObj(index -> knobs.get(index).set(knobs.get(index).field().marked(MARK + index)))
                .toArray(JsonNode[]::new);
        Optional<List<Seat>> seats =
                render.apply(Json.overlay(values, marks)).map(Seat::of).filter(this::hasTheSamePods);
        if (seats.isPresent()) {
            IntStream.range(0, knobs.size()).forEach(index -> {
                Knob knob = knobs.get(index);
                // A chart may copy a whole map into a custom resource, and with it a guess that the operator lacks.
                List<Seat> reached = seats.get().stream()
                        .filter(seat -> seat.isPod() || !knob.guessed())
                        .filter(seat ->
                                seat.spec().path(knob.field().key()).toString().contains('"' + MARK + index + '"'))
                        .toList();
                if (!reached.isEmpty()) {
                    reach.put(knob, reached);
                }
            });
        } else if (knobs.size() > 1) {
            // The chart's schema forbids one of them, or it takes another type. Halving finds the others.
            reach.putAll(reachOf(knobs.subList(0, knobs.size() / 2)));
            reach.putAll(reachOf(knobs.subList(knobs.size() / 2, knobs.size())));
        }
        return reach;
    }

    /** A value that is set may also switch a part of the chart on. */
    boolean hasTheSamePods(List<Seat> seats) {
        return seats.stream().filter(Seat::isPod).map(Seat::id).toList().equals(pods);
    }
}
