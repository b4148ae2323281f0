package dev.slurmstack.policy.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.Requirement;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A label selector. One with no requirement selects everything. */
public record Selector(List<Requirement> requirements) {
    /** Controllers add these to each pod, so no template shows them. */
    private static final Pattern ADDED_LABEL = Pattern.compile(
            "(statefulset|apps|batch)\\.kubernetes\\.io/.*|nodeset\\.slinky\\.slurm\\.net/.*|job-name|pod-template-hash|controller-revision-hash");

    public static Selector read(JsonNode json) {
        return new Selector(Stream.concat(
                        Requirement.equalTo(Json.textMap(json.path("matchLabels"))).stream(),
                        Json.list(json.path("matchExpressions"), Requirement::read).stream())
                .toList());
    }

    public static boolean isAddedToPods(String key) {
        return ADDED_LABEL.matcher(key).matches();
    }

    public boolean matches(Map<String, String> labels) {
        return requirements.stream().allMatch(requirement -> requirement.matches(labels));
    }

    /** Without what no template can answer. It selects every workload of which this may select some pod. */
    public Selector ofTemplates() {
        return only(key -> !isAddedToPods(key));
    }

    public Selector only(Predicate<String> key) {
        return new Selector(requirements.stream()
                .filter(requirement -> key.test(requirement.key()))
                .toList());
    }
}
