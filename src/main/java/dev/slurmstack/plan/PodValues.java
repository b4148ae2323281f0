package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Late;
import java.util.stream.Stream;

/** The chart's values for one kind of pod, which are changed in place, over the defaults that the chart merges under them. */
public record PodValues(ObjectNode values, JsonNode defaults) {
    public JsonNode at(String path) {
        return Json.at(values, path).isMissingNode() ? Json.at(defaults, path) : Json.at(values, path);
    }

    /** Adds to its lists, and sets whatever else it lacks. */
    public void add(String path, JsonNode more) {
        more.properties().forEach(field -> {
            if (field.getValue().isObject()) {
                add(path.isEmpty() ? field.getKey() : path + "." + field.getKey(), field.getValue());
            } else if (field.getValue().isArray()) {
                field.getValue().forEach(item -> append(path, field.getKey(), item));
            } else {
                unlessSet(path, field.getKey(), field.getValue());
            }
        });
    }

    void append(String path, String key, Object item) {
        put(
                path,
                key,
                arr().addAll(Json.items(Late.requirePlain(at(path + "." + key))))
                        .addAll(arr(item)));
    }

    void unlessSet(String path, String key, Object value) {
        if (!Json.at(values, path).has(key) && !Json.at(defaults, path).has(key)) {
            put(path, key, value);
        }
    }

    private void put(String path, String key, Object value) {
        Stream.iterate(path, above -> !above.isEmpty(), above -> above.replaceFirst("\\.?[^.]*$", ""))
                .map(this::at)
                .forEach(Late::requirePlain);
        values.setAll(Json.merge(values, Json.nest(path, obj(key, value))));
    }
}
