package dev.slurmstack.kube;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Words;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A required node affinity: a node must meet every requirement of at least one term. */
public record NodeAffinity(List<Term> terms) {
    public static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";

    /** A term with no requirement matches no node. */
    public record Term(List<Requirement> labels, List<Requirement> fields) {
        boolean matches(String nodeName, Map<String, String> nodeLabels) {
            return !(labels.isEmpty() && fields.isEmpty())
                    && labels.stream().allMatch(requirement -> requirement.matches(nodeLabels))
                    && fields.stream().allMatch(requirement -> requirement.matches(Map.of("metadata.name", nodeName)));
        }

        @Override
        public String toString() {
            return Stream.concat(labels.stream(), fields.stream())
                    .map(Object::toString)
                    .collect(joining(" and "));
        }
    }

    /** Reads a pod's {@code affinity}. */
    public static Optional<NodeAffinity> ofPod(JsonNode affinity) {
        return read(affinity.path("nodeAffinity").path(REQUIRED));
    }

    /** Reads an object that has {@code nodeSelectorTerms}. */
    public static Optional<NodeAffinity> read(JsonNode selector) {
        if (!selector.isObject()) {
            return Optional.empty();
        }
        return Optional.of(new NodeAffinity(Json.list(
                selector.path("nodeSelectorTerms"),
                term -> new Term(
                        Json.list(term.path("matchExpressions"), Requirement::read),
                        Json.list(term.path("matchFields"), Requirement::read)))));
    }

    /** A pod's {@code affinity} that requires one of the values of a label. */
    public static ObjectNode requiring(String key, Collection<String> values) {
        ObjectNode term = obj("matchExpressions", arr(obj("key", key, "operator", "In", "values", values)));
        return obj("nodeAffinity", obj(REQUIRED, obj("nodeSelectorTerms", arr(term))));
    }

    /** A pod's {@code affinity} that asks for what both do. Terms are alternatives, so each is paired with each. */
    static ObjectNode both(ObjectNode first, ObjectNode second) {
        String required = "/nodeAffinity/" + REQUIRED;
        ObjectNode joined = Json.join(first, second);
        if (first.at(required).isObject() && second.at(required).isObject()) {
            ArrayNode terms = joined.withObject(required).putArray("nodeSelectorTerms");
            first.at(required + "/nodeSelectorTerms")
                    .forEach(one -> second.at(required + "/nodeSelectorTerms")
                            .forEach(other -> terms.add(Json.join(one, other))));
        }
        return joined;
    }

    public boolean matches(String nodeName, Map<String, String> nodeLabels) {
        return terms.stream().anyMatch(term -> term.matches(nodeName, nodeLabels));
    }

    @Override
    public String toString() {
        return Words.some(terms, ", or ");
    }
}
