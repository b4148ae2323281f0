package dev.slurmstack.components;

import com.fasterxml.jackson.databind.JsonNode;
import com.pulumi.core.Output;
import java.util.LinkedHashMap;
import java.util.Map;

/** Turns JSON into the plain maps and lists that Pulumi's SDK takes. */
final class Inputs {
    private Inputs() {}

    /** @param late the outputs that take the place of the plan's {@link Late} texts */
    static Map<String, Object> map(JsonNode object, Map<String, Output<String>> late) {
        Map<String, Object> map = new LinkedHashMap<>();
        object.properties().stream()
                .filter(entry -> !entry.getValue().isNull())
                .forEach(entry -> map.put(entry.getKey(), value(entry.getValue(), late)));
        return map;
    }

    /** Only the leaf that is late is unknown in a preview, so the policies still see all the rest. */
    private static Object value(JsonNode node, Map<String, Output<String>> late) {
        if (node.isObject()) {
            return map(node, late);
        } else if (node.isArray()) {
            return node.valueStream()
                    .filter(item -> !item.isNull())
                    .map(item -> value(item, late))
                    .toList();
        } else if (node.isNumber()) {
            // The SDK refuses a Long, and the engine has only doubles anyway.
            return node.doubleValue();
        } else if (node.isBoolean()) {
            return node.booleanValue();
        }
        return late.containsKey(node.asText()) ? late.get(node.asText()) : node.asText();
    }
}
