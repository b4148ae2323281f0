package dev.slurmstack.policy.admit;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.data.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Holds a pruned value against a CRD's schema. That is not JSON Schema: it has nullable, int-or-string, keyed lists and Go's
 * patterns, and a value of ours may be unknown. Formats and CEL rules are not evaluated.
 */
public final class SchemaFaults {
    private static final int LONGEST_SHOWN = 60;

    /** Text to our reader, and a boolean or a number to the YAML 1.1 of kubectl and Helm. */
    private static final String OLD_BOOLEAN = "(?i)y|n|yes|no|on|off";

    private static final String OLD_NUMBER = "[-+]?(0[xb][0-9a-fA-F_]+|[0-9]+_[0-9_]+|\\.[0-9]+)";

    private final Map<String, Optional<Pattern>> patterns = new HashMap<>();

    public List<String> of(JsonNode value, JsonNode schema) {
        return of(value, schema, "");
    }

    private List<String> of(JsonNode value, JsonNode schema, String path) {
        List<String> faults = new ArrayList<>();
        check(value, schema, path, faults);
        return faults;
    }

    private void check(JsonNode value, JsonNode schema, String path, List<String> faults) {
        if (!schema.isObject()
                || value.isTextual() && Unknown.in(value)
                || value.isNull() && schema.path("nullable").asBoolean() && !schema.has("enum")) {
            return;
        }
        String type = schema.path("x-kubernetes-int-or-string").asBoolean()
                ? "integer or string"
                : schema.path("type").asText();
        Consumer<String> fault = what -> faults.add((path.isEmpty() ? "it" : path) + " " + what);
        if (!hasType(value, type) && !(value.isNull() && schema.path("nullable").asBoolean())) {
            fault.accept("must be of the type " + type + ", and is " + typeOf(value));
            return;
        }
        List<JsonNode> allowed = Json.items(schema.path("enum"));
        if (!allowed.isEmpty() && !Unknown.in(value) && allowed.stream().noneMatch(one -> isSame(one, value))) {
            fault.accept("must be one of "
                    + allowed.stream().map(Object::toString).collect(joining(", ")) + ", and is " + shown(value));
        }
        if (value.isNumber()) {
            checkNumber(value, schema, fault);
        } else if (value.isTextual()) {
            String text = value.textValue();
            checkCount(text.codePointCount(0, text.length()), schema, "Length", "character", fault);
            Json.optionalText(schema.path("pattern"))
                    .flatMap(pattern -> patterns.computeIfAbsent(pattern, SchemaFaults::compile))
                    .filter(pattern -> !pattern.matcher(text).find())
                    .ifPresent(pattern -> fault.accept("must match " + pattern.pattern()));
        } else if (value.isArray()) {
            checkCount(value.size(), schema, "Items", "item", fault);
            checkKeys(value, schema, fault);
            IntStream.range(0, value.size())
                    .forEach(index -> check(value.get(index), schema.path("items"), path + "[" + index + "]", faults));
        } else if (value.isObject()) {
            checkCount(value.size(), schema, "Properties", "field", fault);
            checkFields(value, schema, path, faults);
        }
        checkAlternatives(value, schema, path, faults, fault);
    }

    private void checkFields(JsonNode value, JsonNode schema, String path, List<String> faults) {
        Stream.concat(
                        Json.texts(schema.path("required")).stream(),
                        schema.path("x-kubernetes-embedded-resource").asBoolean()
                                ? Stream.of("apiVersion", "kind")
                                : Stream.empty())
                .filter(name -> !value.has(name))
                .forEach(name -> faults.add(Pruning.below(path, name) + " is required"));
        JsonNode properties = schema.path("properties");
        value.properties()
                .forEach(field -> check(
                        field.getValue(),
                        properties.has(field.getKey())
                                ? properties.path(field.getKey())
                                : schema.path("additionalProperties"),
                        Pruning.below(path, field.getKey()),
                        faults));
    }

    private void checkAlternatives(
            JsonNode value, JsonNode schema, String path, List<String> faults, Consumer<String> fault) {
        Json.items(schema.path("allOf")).forEach(part -> check(value, part, path, faults));
        for (String keyword : List.of("anyOf", "oneOf")) {
            List<List<String>> tries = Json.list(schema.path(keyword), part -> of(value, part, path));
            long met = tries.stream().filter(List::isEmpty).count();
            if (!tries.isEmpty() && met == 0) {
                fault.accept("has none of the forms that it may have ("
                        + Words.some(tries.stream().map(first -> first.get(0)).toList(), ", or ") + ")");
            } else if (met > 1 && keyword.equals("oneOf") && !Unknown.in(value)) {
                fault.accept("has several forms at once, of which it may have only one");
            }
        }
        if (schema.has("not")
                && !Unknown.in(value)
                && of(value, schema.path("not"), path).isEmpty()) {
            fault.accept("has a form that the schema rules out");
        }
    }

    private static void checkNumber(JsonNode value, JsonNode schema, Consumer<String> fault) {
        for (String bound : List.of("Minimum", "Maximum")) {
            JsonNode limit = schema.path(bound.toLowerCase(Locale.ROOT));
            boolean exclusive = schema.path("exclusive" + bound).asBoolean();
            boolean lower = bound.equals("Minimum");
            int beyond = value.decimalValue().compareTo(limit.decimalValue()) * (lower ? -1 : 1);
            if (limit.isNumber() && (beyond > 0 || beyond == 0 && exclusive)) {
                String words = lower ? exclusive ? "above " : "at least " : exclusive ? "below " : "at most ";
                fault.accept("must be " + words + limit.asText() + ", and is " + value.asText());
            }
        }
        JsonNode step = schema.path("multipleOf");
        if (isWhole(step) && isWhole(value) && step.asLong() > 0 && value.asLong() % step.asLong() != 0) {
            fault.accept("must be a multiple of " + step.asText());
        }
    }

    private static void checkCount(int count, JsonNode schema, String keyword, String noun, Consumer<String> fault) {
        long least = schema.path("min" + keyword).asLong(0);
        long most = schema.path("max" + keyword).asLong(Long.MAX_VALUE);
        if (count < least || count > most) {
            fault.accept("must have "
                    + (count < least ? "at least " + Words.count(least, noun) : "at most " + Words.count(most, noun))
                    + ", and has " + count);
        }
    }

    private static void checkKeys(JsonNode list, JsonNode schema, Consumer<String> fault) {
        String type = schema.path("x-kubernetes-list-type").asText();
        List<String> keys = Json.texts(schema.path("x-kubernetes-list-map-keys"));
        if (type.equals("set") || type.equals("map")) {
            NameForm.repeated(list.valueStream()
                            .map(item -> type.equals("set")
                                    ? Json.canonical(item).toString()
                                    : keys.stream()
                                            .map(key -> key + "=" + item.path(key))
                                            .collect(joining(","))))
                    .forEach(key -> fault.accept("has " + key + " twice"));
        }
    }

    private static boolean hasType(JsonNode value, String type) {
        return switch (type) {
            case "object" -> value.isObject();
            case "array" -> value.isArray();
            case "string" -> value.isTextual();
            case "boolean" ->
                value.isBoolean() || value.isTextual() && value.textValue().matches(OLD_BOOLEAN);
            case "number" ->
                value.isNumber() || value.isTextual() && value.textValue().matches(OLD_NUMBER);
            case "integer" ->
                isWhole(value) || value.isTextual() && value.textValue().matches(OLD_NUMBER);
            case "integer or string" -> isWhole(value) || value.isTextual();
            default -> true;
        };
    }

    /** Pulumi's protocol has only floating point. */
    private static boolean isWhole(JsonNode value) {
        return value.isNumber() && value.doubleValue() == Math.rint(value.doubleValue());
    }

    private static boolean isSame(JsonNode one, JsonNode other) {
        return one.isNumber() && other.isNumber()
                ? one.decimalValue().compareTo(other.decimalValue()) == 0
                : one.equals(other);
    }

    /** Not the value itself, which may be a secret. */
    private static String typeOf(JsonNode value) {
        return value.isTextual()
                ? "a string"
                : value.isNull()
                        ? "null"
                        : value.isArray()
                                ? "a list"
                                : value.isObject() ? "an object" : value.isBoolean() ? "a boolean" : "a number";
    }

    private static String shown(JsonNode value) {
        String text = value.toString();
        return text.length() <= LONGEST_SHOWN ? text : "another";
    }

    /** One that we cannot read holds nothing back. */
    private static Optional<Pattern> compile(String pattern) {
        try {
            return Optional.of(Pattern.compile(pattern));
        } catch (PatternSyntaxException unread) {
            return Optional.empty();
        }
    }
}
