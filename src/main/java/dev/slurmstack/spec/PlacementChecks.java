package dev.slurmstack.spec;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.NodeAffinity;
import dev.slurmstack.kube.Requirement;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.kube.Toleration;
import java.util.List;

/** Refuses placement that the API server would refuse, or that Slinky's operator would silently drop. */
record PlacementChecks(Mistakes mistakes) {
    private static final List<String> AFFINITIES = List.of("nodeAffinity", "podAffinity", "podAntiAffinity");
    private static final List<String> STRENGTHS =
            List.of(NodeAffinity.REQUIRED, "preferredDuringSchedulingIgnoredDuringExecution");

    void check(String path, PlacementSpec placement) {
        for (int i = 0; i < placement.tolerations().size(); i++) {
            checkToleration(
                    path + ".tolerations[" + i + "]",
                    placement.tolerations().get(i).toToleration());
        }
        placement
                .nodeSelector()
                .forEach((key, value) -> Labels.fault(key, value)
                        .ifPresent(fault -> mistakes.add(path + ".nodeSelector." + key, fault)));
        placement.affinity().ifPresent(affinity -> checkAffinity(path + ".affinity", affinity));
    }

    private void checkToleration(String path, Toleration toleration) {
        if (!mistakes.isWhole(path)) {
            return;
        }
        boolean exists = toleration.operator().equals(Toleration.EXISTS);
        mistakes.addIf(toleration.key().isEmpty() && !exists, path, "has no key. Name the taint's key.");
        mistakes.addIf(
                exists && !toleration.value().isEmpty(), path, "Exists takes no value. Remove it, or use Equal.");
        mistakes.addIf(
                toleration.seconds().isPresent() && !toleration.effect().equals(Taint.NO_EXECUTE),
                path,
                "tolerationSeconds needs the effect NoExecute. Remove one or change the other.");
        if (!toleration.key().isEmpty()) {
            Labels.fault(toleration.key(), toleration.value()).ifPresent(fault -> mistakes.add(path, fault));
        }
    }

    private void checkAffinity(String path, JsonNode affinity) {
        checkKeys(path, affinity, AFFINITIES);
        AFFINITIES.forEach(kind -> checkKeys(path + "." + kind, affinity.path(kind), STRENGTHS));
        String requiredPath = path + ".nodeAffinity." + NodeAffinity.REQUIRED;
        JsonNode required = affinity.path("nodeAffinity").path(NodeAffinity.REQUIRED);
        checkKeys(requiredPath, required, List.of("nodeSelectorTerms"));
        for (JsonNode term : required.path("nodeSelectorTerms")) {
            checkKeys(requiredPath, term, List.of("matchExpressions", "matchFields"));
            term.forEach(expressions -> expressions.forEach(expression -> checkExpression(requiredPath, expression)));
        }
    }

    private void checkExpression(String path, JsonNode expression) {
        checkKeys(path, expression, List.of("key", "operator", "values"));
        String operator = Json.text(expression.path("operator"));
        mistakes.addIf(
                !Requirement.OPERATORS.contains(operator),
                path,
                "unknown operator \"" + operator + "\". " + Suggest.sentence(operator, Requirement.OPERATORS));
        expression
                .path("values")
                .forEach(value -> mistakes.addIf(
                        !value.isTextual(), path, "the value " + value.asText() + " must be text. Put it in quotes."));
    }

    private void checkKeys(String path, JsonNode node, List<String> known) {
        mistakes.addIf(
                !node.isObject() && !node.isMissingNode(),
                path,
                "expected keys and values. Use: " + String.join(", ", known) + ".");
        node.fieldNames()
                .forEachRemaining(key -> mistakes.addIf(
                        !known.contains(key), path + "." + key, "unknown key. " + Suggest.sentence(key, known)));
    }
}
