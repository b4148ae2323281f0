package dev.slurmstack.kube;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.JsonValue;
import java.util.Optional;

/** A pod's toleration. An empty key or effect matches every one. */
public record Toleration(String key, String operator, String value, String effect, Optional<Long> seconds)
        implements JsonValue {
    public static final String EXISTS = "Exists";
    public static final String EQUAL = "Equal";

    public static Toleration exists(String key, String effect) {
        return new Toleration(key, EXISTS, "", effect, Optional.empty());
    }

    public static Toleration read(JsonNode json) {
        return new Toleration(
                Json.text(json.path("key")),
                Json.text(json.path("operator"), EQUAL),
                Json.text(json.path("value")),
                Json.text(json.path("effect")),
                Optional.of(json.path("tolerationSeconds"))
                        .filter(JsonNode::isNumber)
                        .map(JsonNode::asLong));
    }

    public boolean tolerates(Taint taint) {
        return (effect.isEmpty() || effect.equals(taint.effect()))
                && (key.isEmpty() || key.equals(taint.key()))
                && (operator.equals(EXISTS) || operator.equals(EQUAL) && value.equals(taint.value()));
    }

    /** Whether it lets a pod in wherever the other does. */
    public boolean covers(Toleration other) {
        return (effect.isEmpty() || effect.equals(other.effect))
                && (key.isEmpty() || key.equals(other.key))
                && (operator.equals(EXISTS) || operator.equals(other.operator) && value.equals(other.value))
                && (seconds.isEmpty() || seconds.equals(other.seconds));
    }

    @Override
    public ObjectNode toJson() {
        return obj(
                "key", Json.when(!key.isEmpty(), key),
                "operator", operator,
                "value", Json.when(!value.isEmpty(), value),
                "effect", Json.when(!effect.isEmpty(), effect),
                "tolerationSeconds", seconds);
    }

    /** As it would be written in YAML. */
    @Override
    public String toString() {
        return toJson().propertyStream()
                .map(field -> field.getKey() + ": "
                        + (field.getKey().equals("value")
                                ? '"' + value + '"'
                                : field.getValue().asText()))
                .collect(joining(", ", "{", "}"));
    }
}
