package dev.slurmstack.policy.rules;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.policy.model.Pod;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds fields of a pod that are misspelt, or at the wrong level. Helm and Slinky's operator both drop them silently. */
final class StrayFields {
    private static final Set<String> OF_POD = fieldsOf(io.fabric8.kubernetes.api.model.PodSpec.class);
    private static final Set<String> OF_CONTAINER = fieldsOf(io.fabric8.kubernetes.api.model.Container.class);

    private StrayFields() {}

    /** Any other unknown field may belong to a newer Kubernetes, and passes. */
    static Stream<String> in(Pod pod) {
        return Stream.concat(
                strays(pod.spec(), "Its pod", OF_POD, OF_CONTAINER, "a container"),
                pod.containers().stream()
                        .flatMap(container -> strays(
                                container.json(),
                                "Its container " + container.name(),
                                OF_CONTAINER,
                                OF_POD,
                                "the pod")));
    }

    private static Stream<String> strays(
            JsonNode object, String subject, Set<String> own, Set<String> others, String otherLevel) {
        return object.propertyStream()
                .filter(field -> !own.contains(field.getKey())
                        && !Json.unlessEmpty(field.getValue()).isMissingNode())
                .map(Map.Entry::getKey)
                .flatMap(field -> (others.contains(field)
                                ? Optional.of("It belongs on " + otherLevel + ".")
                                : Suggest.closest(field, own)
                                        .filter(meant -> Suggest.isSlip(field, meant))
                                        .map(meant -> "Did you mean " + meant + "?"))
                                .map(hint ->
                                        subject + " has the field " + field + ", which has no effect there. " + hint)
                                .stream());
    }

    private static Set<String> fieldsOf(Class<?> model) {
        return Set.of(model.getAnnotation(JsonPropertyOrder.class).value());
    }
}
