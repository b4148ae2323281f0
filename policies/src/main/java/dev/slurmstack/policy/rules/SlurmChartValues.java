package dev.slurmstack.policy.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.RenderedRelease;
import dev.slurmstack.policy.schedule.Schedule;
import java.util.function.Function;
import java.util.stream.Stream;

/** Slinky's chart takes settings as a text or as a map, and passes over the map where it has the text. */
final class SlurmChartValues implements Rule {
    /** @param text the key of the text; that of the map has Map after it */
    private record Pair(String path, JsonNode values, String text, String stackKey) {}

    @Override
    public About about() {
        return new About(
                "slurm-chart-values",
                Level.MANDATORY,
                "The values of Slinky's chart do not set `extraConfMap` beside `extraConf`, or `configMap` beside `config`. The chart would ignore the map.",
                "Keep the settings in one of the two.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        model.releases().stream()
                .filter(release -> release.objects().stream()
                        .anyMatch(object -> object.kind().equals("Controller")
                                && object.json().path("apiVersion").asText().startsWith("slinky.")))
                .forEach(release -> pairs(release.values()).forEach(pair -> check(release, pair, verdicts)));
    }

    private static Stream<Pair> pairs(JsonNode values) {
        Stream<Pair> ofNodeSets = Json.sorted(values.path("nodesets")).entrySet().stream()
                .flatMap(set -> {
                    JsonNode merged = Json.merge(
                            Json.obj(),
                            Stream.of(values.path("nodesetDefaults"), set.getValue())
                                    .filter(JsonNode::isObject)
                                    .toArray(JsonNode[]::new));
                    String path = "nodesets." + set.getKey();
                    return Stream.of(
                                    new Pair(path, merged, "extraConf", ""),
                                    new Pair(
                                            path + ".partition",
                                            merged.path("partition"),
                                            "config",
                                            "partitions." + set.getKey() + ".settings"))
                            .filter(pair -> merged.path("enabled").asBoolean(true));
                });
        return Stream.of(
                        Stream.of(
                                new Pair("controller", values.path("controller"), "extraConf", "slurmConf"),
                                new Pair("accounting", values.path("accounting"), "extraConf", "")),
                        ofNodeSets,
                        Json.sorted(values.path("partitions")).entrySet().stream()
                                .map(partition -> new Pair(
                                        "partitions." + partition.getKey(), partition.getValue(), "config", "")))
                .flatMap(Function.identity())
                .filter(pair -> pair.values().path("enabled").asBoolean(true));
    }

    private void check(RenderedRelease release, Pair pair, Verdicts verdicts) {
        String text = Json.text(pair.values().path(pair.text()));
        Json.sorted(pair.values().path(pair.text() + "Map")).entrySet().stream()
                .filter(setting -> !text.isEmpty() && !setting.getValue().isNull())
                .filter(setting -> !text.contains(
                                setting.getKey() + "=" + setting.getValue().asText())
                        || setting.getValue().isContainerNode())
                .findFirst()
                .ifPresent(lost -> verdicts.fails(
                        release.ref(),
                        release.origin(),
                        "Its chart reads " + pair.path() + "." + pair.text() + "Map only where " + pair.text()
                                + " is empty, so " + lost.getKey() + " never reaches Slurm.",
                        about().remedy()
                                + (pair.stackKey().isEmpty()
                                        ? ""
                                        : " A stack file sets the text, and adds `" + pair.stackKey() + "` to it.")));
    }
}
