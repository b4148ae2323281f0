package dev.slurmstack.spec;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.kube.Quantity;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Holds what the user wrote in Kubernetes' terms against Kubernetes' model. Slinky's CRDs keep unknown fields and its
 * operator ignores them, so nothing later would notice a misspelt one.
 */
public record ShapeChecks(Mistakes mistakes) {
    public void check(String path, JsonNode written, Type type) {
        Class<?> raw = Field.raw(type);
        if (written.isNull()) {
            return;
        }
        if (raw == List.class) {
            mistakes.addIf(!written.isArray(), path, "expected a list. Put it in [ ].");
            for (int i = 0; written.isArray() && i < written.size(); i++) {
                check(path + "[" + i + "]", written.get(i), Field.element(type));
            }
        } else if (raw == String.class) {
            mistakes.addIf(!written.isTextual(), path, "must be text. Put it in quotes.");
        } else if (raw == Boolean.class) {
            mistakes.addIf(!written.isBoolean(), path, "must be true or false.");
        } else if (Number.class.isAssignableFrom(raw)) {
            mistakes.addIf(!written.isIntegralNumber(), path, "must be a whole number, with no quotes.");
        } else if (raw == io.fabric8.kubernetes.api.model.Quantity.class) {
            checkQuantity(path, written);
        } else if (raw != io.fabric8.kubernetes.api.model.IntOrString.class) {
            checkObject(path, written, type);
        }
    }

    private void checkQuantity(String path, JsonNode written) {
        try {
            Quantity.parse(written.asText());
        } catch (BadInput e) {
            mistakes.add(path, e.getMessage());
        }
    }

    private void checkObject(String path, JsonNode written, Type type) {
        mistakes.addIf(!written.isObject(), path, "expected keys and values. Write it as {key: value}.");
        Map<String, Type> fields = Arrays.stream(Field.raw(type).getDeclaredFields())
                .filter(field -> field.isAnnotationPresent(JsonProperty.class))
                .collect(toMap(
                        field -> field.getAnnotation(JsonProperty.class).value(),
                        java.lang.reflect.Field::getGenericType));
        written.properties().forEach(entry -> {
            String child = Mistakes.child(path, entry.getKey());
            if (Field.raw(type) == Map.class) {
                check(child, entry.getValue(), Field.element(type));
            } else if (fields.containsKey(entry.getKey())) {
                check(child, entry.getValue(), fields.get(entry.getKey()));
            } else {
                mistakes.add(child, "unknown key. " + Suggest.sentence(entry.getKey(), fields.keySet()));
            }
        });
    }

    void checkEach(String path, List<ObjectNode> items, Class<?> type, String... required) {
        for (int i = 0; i < items.size(); i++) {
            String child = path + "[" + i + "]";
            check(child, items.get(i), type);
            for (String key : required) {
                mistakes.addIf(!items.get(i).hasNonNull(key), child, "has no " + key + ". Add one.");
            }
        }
    }
}
