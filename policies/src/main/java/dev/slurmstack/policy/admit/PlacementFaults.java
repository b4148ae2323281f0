package dev.slurmstack.policy.admit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.NodeAffinity;
import dev.slurmstack.kube.Requirement;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.kube.Toleration;
import dev.slurmstack.policy.model.Pod;
import java.util.List;

/** The tolerations, selectors, affinities and spreads that the API server refuses. */
final class PlacementFaults {
    private static final String SPREAD_SOFTLY = "ScheduleAnyway";

    private PlacementFaults() {}

    static void check(Pod pod, Faults faults) {
        JsonNode spec = pod.spec();
        for (JsonNode json : Json.items(spec.path("tolerations"))) {
            Toleration toleration = Toleration.read(json);
            faults.add(isRefused(toleration), () -> "Its toleration " + toleration + " is not valid.");
            faults.add(
                    json.hasNonNull("tolerationSeconds") && !toleration.effect().equals(Taint.NO_EXECUTE),
                    () -> "Its toleration " + toleration + " has tolerationSeconds, which need the effect NoExecute.");
        }
        ObjectFaults.ofLabels("nodeSelector", spec.path("nodeSelector")).forEach(faults::add);
        if (spec.has("affinity")) {
            checkAffinity(spec.path("affinity"), faults);
        }
        for (JsonNode spread : Json.items(spec.path("topologySpreadConstraints"))) {
            faults.between("The maxSkew of its spread", spread.path("maxSkew"), 1, Integer.MAX_VALUE);
            faults.oneOf(
                    "The whenUnsatisfiable of its spread",
                    spread.path("whenUnsatisfiable"),
                    List.of("DoNotSchedule", SPREAD_SOFTLY));
            faults.add(
                    spread.hasNonNull("minDomains")
                            && spread.path("whenUnsatisfiable").asText().equals(SPREAD_SOFTLY),
                    () -> "Its spread has minDomains, which needs DoNotSchedule.");
        }
    }

    private static boolean isRefused(Toleration toleration) {
        boolean exists = toleration.operator().equals(Toleration.EXISTS);
        return !toleration.effect().isEmpty() && !Taint.EFFECTS.contains(toleration.effect())
                || !toleration.key().isEmpty()
                        && Labels.fault(toleration.key(), "").isPresent()
                || (exists
                        ? !toleration.value().isEmpty()
                        : toleration.key().isEmpty() || !toleration.operator().equals(Toleration.EQUAL));
    }

    private static void checkAffinity(JsonNode affinity, Faults faults) {
        for (JsonNode ofKind : affinity) {
            Json.items(ofKind.path("preferredDuringSchedulingIgnoredDuringExecution"))
                    .forEach(term -> faults.between("The weight of its affinity", term.path("weight"), 1, 100));
            Json.items(ofKind.path(NodeAffinity.REQUIRED))
                    .forEach(term -> faults.add(
                            ofKind != affinity.path("nodeAffinity")
                                    && term.isObject()
                                    && Json.text(term.path("topologyKey")).isEmpty(),
                            () -> "A term of its affinity has no topologyKey."));
        }
        affinity.findValues("matchExpressions").stream()
                .flatMap(list -> Json.items(list).stream())
                .filter(expression -> !Unknown.in(expression))
                .map(Requirement::read)
                .forEach(
                        wanted -> faults.add(
                                !Requirement.OPERATORS.contains(wanted.operator())
                                        || wanted.operator().contains("Exist")
                                                != wanted.values().isEmpty(),
                                () -> "Its affinity has the expression " + wanted
                                        + ", which is not valid: In and NotIn need values, and Exists and DoesNotExist take none."));
    }
}
