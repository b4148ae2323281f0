package dev.slurmstack.policy.read;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Merges a user's pod or container over the operator's own, as Slinky's operator does. */
final class StrategicMerge {
    /** Lists whose items are merged by a key. Other lists are replaced. */
    private static final Map<String, String> MERGE_KEYS =
            Map.of("volumes", "name", "volumeMounts", "mountPath", "env", "name", "ports", "containerPort");

    private static final Set<String> APPENDED = Set.of("containers", "initContainers", "args");

    private StrategicMerge() {}

    static ObjectNode merge(ObjectNode base, JsonNode patch) {
        ObjectNode merged = base.deepCopy();
        withoutEmpties(patch).properties().forEach(entry -> {
            String field = entry.getKey();
            JsonNode value = entry.getValue();
            if (value.isArray() && APPENDED.contains(field)) {
                merged.withArray(field).addAll(Json.items(value));
            } else if (value.isArray() && MERGE_KEYS.containsKey(field)) {
                merged.set(field, byKey(base.path(field), value, MERGE_KEYS.get(field)));
            } else {
                merged.set(field, value.isObject() ? Json.merge(base.path(field), value) : value);
            }
        });
        return merged;
    }

    private static ArrayNode byKey(JsonNode base, JsonNode patch, String key) {
        Map<String, JsonNode> items = new LinkedHashMap<>();
        base.forEach(item -> items.put(item.path(key).asText(), item));
        patch.forEach(item -> items.merge(item.path(key).asText(), item, Json::merge));
        return arr().addAll(items.values());
    }

    /** The operator drops false, 0, "" and what is empty, except inside lists. So they override nothing. */
    private static ObjectNode withoutEmpties(JsonNode patch) {
        ObjectNode kept = obj();
        patch.properties().forEach(entry -> {
            JsonNode value = entry.getValue().isObject() ? withoutEmpties(entry.getValue()) : entry.getValue();
            boolean empty = value.isContainerNode()
                    ? value.isEmpty()
                    : value.isTextual() ? value.textValue().isEmpty() : value.asDouble() == 0;
            if (!empty) {
                kept.set(entry.getKey(), value);
            }
        });
        return kept;
    }
}
