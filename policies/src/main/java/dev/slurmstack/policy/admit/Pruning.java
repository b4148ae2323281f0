package dev.slurmstack.policy.admit;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the API server does to a custom resource before it validates: it drops unknown fields and nulls, and adds defaults. */
public final class Pruning {
    private static final String PRESERVE = "x-kubernetes-preserve-unknown-fields";
    private static final Set<String> OF_EVERY_OBJECT = Set.of("apiVersion", "kind", "metadata");

    /** @param known the fields that the schema has beside it */
    public record Dropped(String path, String name, JsonNode value, List<String> known) {}

    /** The object as it would be validated, and what was taken out of it. */
    public record Result(JsonNode kept, List<Dropped> dropped) {}

    private final List<Dropped> dropped = new ArrayList<>();

    private Pruning() {}

    public static Result of(JsonNode object, JsonNode schema) {
        var pruning = new Pruning();
        return new Result(pruning.settle(object, schema, "", false), pruning.dropped);
    }

    /** @param inOpenList whether the value is an item of a list that keeps unknown fields */
    private JsonNode settle(JsonNode value, JsonNode schema, String path, boolean inOpenList) {
        boolean open = inOpenList || schema.path(PRESERVE).asBoolean();
        if (value.isNull() && !schema.path("nullable").asBoolean() && schema.has("default")) {
            return settle(schema.path("default"), Json.merge(schema).without("default"), path, inOpenList);
        } else if (value.isArray() && schema.has("items")) {
            ArrayNode items = arr();
            value.forEach(item -> items.add(settle(item, schema.path("items"), path + "[" + items.size() + "]", open)));
            return items;
        }
        return value.isObject() && schema.path("type").asText().equals("object")
                ? settleFields(value, schema, path, open)
                : value;
    }

    private JsonNode settleFields(JsonNode value, JsonNode schema, String path, boolean open) {
        boolean isResource =
                path.isEmpty() || schema.path("x-kubernetes-embedded-resource").asBoolean();
        JsonNode properties = schema.path("properties");
        JsonNode others = schema.path("additionalProperties");
        ObjectNode kept = obj();
        for (Map.Entry<String, JsonNode> field : value.properties()) {
            String name = field.getKey();
            JsonNode own = properties.has(name) ? properties.path(name) : others;
            if (isResource && OF_EVERY_OBJECT.contains(name) || !own.isObject() && (open || own.asBoolean())) {
                kept.set(name, field.getValue());
            } else if (!own.isObject()) {
                dropped.add(new Dropped(
                        below(path, name),
                        name,
                        field.getValue(),
                        List.copyOf(Json.sorted(properties).keySet())));
            } else if (!field.getValue().isNull() || own.path("nullable").asBoolean() || own.has("default")) {
                kept.set(name, settle(field.getValue(), own, below(path, name), false));
            }
        }
        properties.properties().stream()
                .filter(field -> field.getValue().has("default") && !kept.has(field.getKey()))
                .forEach(field -> kept.set(
                        field.getKey(),
                        settle(
                                field.getValue().path("default"),
                                field.getValue(),
                                below(path, field.getKey()),
                                false)));
        return kept;
    }

    static String below(String path, String name) {
        return path.isEmpty() ? name : path + "." + name;
    }
}
