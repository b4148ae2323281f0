package dev.slurmstack.placing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A place in a chart's values that may set one field of some pod's placement. Only rendering tells whether it does.
 *
 * @param guessed whether it only lies beside other settings of a pod, and the chart does not name it
 */
record Knob(List<String> path, Facet field, boolean guessed) {
    private static final String GLOBAL = "global";
    private static final Pattern READ_IN_TEMPLATE = Pattern.compile("\\.Values((?:\\)*\\.\\w++)++)");
    private static final Set<String> OF_A_POD = Set.of(
            "image",
            "resources",
            "replicas",
            "replicaCount",
            "podAnnotations",
            "priorityClassName",
            "tolerations",
            "nodeSelector",
            "affinity");

    /** The shallowest first, and never one path twice. */
    static List<Knob> of(ChartFiles chart) {
        List<Knob> all = in(chart).distinct().toList();
        Set<Knob> known = Set.copyOf(all);
        return all.stream()
                .filter(knob -> !knob.guessed || !known.contains(new Knob(knob.path, knob.field, false)))
                .sorted(Comparator.comparingInt((Knob knob) -> knob.path.size())
                        .thenComparing(knob -> knob.path.toString()))
                .toList();
    }

    private static Stream<Knob> in(ChartFiles chart) {
        Stream<Knob> read = chart.templates()
                .flatMap(template -> READ_IN_TEMPLATE.matcher(template).results())
                .flatMap(found -> named(
                        List.of(found.group(1).replace(")", "").substring(1).split("\\.")))
                        .stream());
        Stream<Knob> ofSubcharts = chart.subcharts().entrySet().stream()
                .flatMap(subchart -> in(subchart.getValue()).map(knob -> knob.inSubchart(subchart.getKey())));
        return Stream.of(read, inDefaults(List.of(), chart.defaults()), ofSubcharts)
                .flatMap(knobs -> knobs);
    }

    private static Stream<Knob> inDefaults(List<String> path, JsonNode values) {
        Optional<Knob> own = path.isEmpty() ? Optional.empty() : named(path);
        if (own.isPresent()) {
            return own.stream();
        }
        Stream<Knob> guesses = path.isEmpty() || OF_A_POD.stream().anyMatch(values::has)
                ? Stream.of(Facet.values()).map(field -> new Knob(joined(path, List.of(field.key())), field, true))
                : Stream.empty();
        return Stream.concat(
                guesses,
                values.propertyStream()
                        .flatMap(entry -> inDefaults(joined(path, List.of(entry.getKey())), entry.getValue())));
    }

    private static Optional<Knob> named(List<String> path) {
        return Facet.named(path.get(path.size() - 1)).map(field -> new Knob(path, field, false));
    }

    private Knob inSubchart(String key) {
        return path.get(0).equals(GLOBAL) ? this : new Knob(joined(List.of(key), path), field, guessed);
    }

    private static List<String> joined(List<String> first, List<String> rest) {
        return Stream.concat(first.stream(), rest.stream()).toList();
    }

    /** What the values hold here, or what they hold above it in place of a map. */
    JsonNode in(JsonNode values) {
        JsonNode node = values;
        for (String key : path) {
            node = node.isObject() ? node.path(key) : node;
        }
        return node;
    }

    /** Whether it can be set without taking the place of something else. */
    boolean isOpenIn(JsonNode values) {
        JsonNode above = new Knob(path.subList(0, path.size() - 1), field, guessed).in(values);
        return above.isObject() || above.isMissingNode();
    }

    ObjectNode set(JsonNode value) {
        JsonNode nested = value;
        for (int depth = path.size() - 1; depth >= 0; depth--) {
            nested = Json.obj().set(path.get(depth), nested);
        }
        return (ObjectNode) nested;
    }
}
