package dev.slurmstack.kube;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Words;
import java.util.List;
import java.util.Map;

/** One expression of a label selector or a node selector. */
public record Requirement(String key, String operator, List<String> values) {
    public static final List<String> OPERATORS = List.of("In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt");

    public static Requirement read(JsonNode json) {
        return new Requirement(
                Json.text(json.path("key")), Json.text(json.path("operator")), Json.texts(json.path("values")));
    }

    public static List<Requirement> equalTo(Map<String, String> labels) {
        return labels.entrySet().stream()
                .map(label -> new Requirement(label.getKey(), "In", List.of(label.getValue())))
                .toList();
    }

    public boolean matches(Map<String, String> labels) {
        String actual = labels.get(key);
        return switch (operator) {
            case "In" -> actual != null && values.contains(actual);
            case "NotIn" -> !values.isEmpty() && (actual == null || !values.contains(actual));
            case "Exists" -> actual != null;
            case "DoesNotExist" -> actual == null;
            case "Gt" -> compare(actual) > 0;
            case "Lt" -> compare(actual) < 0;
            default -> false;
        };
    }

    /** Zero, which satisfies neither operator, unless both sides are integers. */
    private int compare(String actual) {
        try {
            return actual == null || values.size() != 1
                    ? 0
                    : Long.compare(Long.parseLong(actual), Long.parseLong(values.get(0)));
        } catch (NumberFormatException notAnInteger) {
            return 0;
        }
    }

    @Override
    public String toString() {
        if (operator.equals("In") && values.size() == 1) {
            return key + "=" + values.get(0);
        }
        return key + " " + operator + (values.isEmpty() ? "" : " (" + Words.some(values) + ")");
    }
}
