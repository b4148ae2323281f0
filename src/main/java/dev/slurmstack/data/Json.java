package dev.slurmstack.data;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fabric8.kubernetes.api.model.KubernetesResource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** Builds and reads JSON trees, the form that chart values and Kubernetes objects have. */
public final class Json {
    private Json() {}

    /** Loaded only for an object of the typed Kubernetes model. */
    private static final class Typed {
        static final ObjectMapper MAPPER = new ObjectMapper();
    }

    /**
     * An object from keys and values in turn. An empty {@code Optional}, collection or map is left out: an empty
     * map that the API server drops makes every later {@code up} an update.
     */
    public static ObjectNode obj(Object... keysAndValues) {
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            JsonNode value = of(keysAndValues[i + 1]);
            if (!value.isMissingNode()) {
                object.set((String) keysAndValues[i], value);
            }
        }
        return object;
    }

    public static ArrayNode arr(Object... items) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        Arrays.stream(items).map(Json::of).filter(item -> !item.isMissingNode()).forEach(array::add);
        return array;
    }

    /** The value when the condition holds; otherwise nothing, which {@link #obj} and {@link #arr} leave out. */
    public static JsonNode when(boolean condition, Object value) {
        return condition ? of(value) : MissingNode.getInstance();
    }

    public static JsonNode unlessEmpty(JsonNode node) {
        return when(!node.isNull() && !(node.isContainerNode() && node.isEmpty()), node);
    }

    public static JsonNode number(long value) {
        return value == (int) value ? IntNode.valueOf((int) value) : LongNode.valueOf(value);
    }

    private static JsonNode of(Object value) {
        if (value instanceof JsonNode node) {
            return node;
        } else if (value instanceof String text) {
            return TextNode.valueOf(text);
        } else if (value instanceof Boolean flag) {
            return BooleanNode.valueOf(flag);
        } else if (value instanceof Integer || value instanceof Long) {
            return number(((Number) value).longValue());
        } else if (value instanceof JsonValue convertible) {
            return unlessEmpty(convertible.toJson());
        } else if (value instanceof KubernetesResource) {
            return Typed.MAPPER.valueToTree(value);
        } else if (value instanceof Optional<?> optional) {
            return optional.map(Json::of).orElse(MissingNode.getInstance());
        } else if (value instanceof Collection<?> items) {
            return unlessEmpty(arr(items.toArray()));
        } else if (value instanceof Map<?, ?> map) {
            ObjectNode object = obj();
            new TreeMap<>(map).forEach((key, item) -> object.setAll(obj(key, item)));
            return unlessEmpty(object);
        }
        throw new IllegalArgumentException("no JSON form for " + value);
    }

    /** Merges as Helm does: maps key by key, a null removes a key, and anything else replaces. */
    public static ObjectNode merge(JsonNode base, JsonNode... overrides) {
        return combine((old, value) -> value.isNull() ? MissingNode.getInstance() : value, base, overrides);
    }

    /** Merges values that are still to go to Helm. A null stays, so that it also removes the chart's own default. */
    public static ObjectNode overlay(JsonNode base, JsonNode... overrides) {
        return combine((old, value) -> old.isObject() ? Late.requirePlain(value) : value, base, overrides);
    }

    /** Merges, and joins lists where the others replace them. */
    public static ObjectNode join(JsonNode base, JsonNode more) {
        return combine(
                (old, value) -> value.isArray() ? arr().addAll(items(old)).addAll(items(value)) : value, base, more);
    }

    private static ObjectNode combine(BinaryOperator<JsonNode> leaf, JsonNode base, JsonNode... overrides) {
        ObjectNode merged = base.isObject() ? base.deepCopy() : obj();
        for (JsonNode override : overrides) {
            override.properties().forEach(entry -> {
                JsonNode old = merged.path(entry.getKey());
                JsonNode value = entry.getValue();
                JsonNode both = value.isObject() ? combine(leaf, old, value) : leaf.apply(old, value.deepCopy());
                if (both.isMissingNode()) {
                    merged.remove(entry.getKey());
                } else {
                    merged.set(entry.getKey(), both);
                }
            });
        }
        return merged;
    }

    /** The value under a dotted path, such as {@code webhook.tolerations}; the empty path is the node itself. */
    public static JsonNode at(JsonNode node, String dottedPath) {
        return dottedPath.isEmpty() ? node : node.at("/" + dottedPath.replace('.', '/'));
    }

    /** The inverse of {@link #at}: an object that holds the value under the path. */
    public static ObjectNode nest(String dottedPath, ObjectNode value) {
        int dot = dottedPath.lastIndexOf('.');
        return dottedPath.isEmpty()
                ? value
                : nest(dottedPath.substring(0, Math.max(dot, 0)), obj(dottedPath.substring(dot + 1), value));
    }

    /** The items of an array; none for anything else. */
    public static List<JsonNode> items(JsonNode node) {
        return list(node, Function.identity());
    }

    /** A loop, since every rule comes through here for every pod, and a stream is slow to set up. */
    public static <T> List<T> list(JsonNode node, Function<JsonNode, T> read) {
        if (!node.isArray()) {
            return List.of();
        }
        List<T> items = new ArrayList<>(node.size());
        for (int index = 0; index < node.size(); index++) {
            items.add(read.apply(node.get(index)));
        }
        return Collections.unmodifiableList(items);
    }

    public static List<String> texts(JsonNode node) {
        return list(node, Json::text);
    }

    /** The text of a scalar; empty for null or an absent value. */
    public static String text(JsonNode node) {
        return node.isNull() ? "" : node.asText();
    }

    public static String text(JsonNode node, String otherwise) {
        return text(node).isEmpty() ? otherwise : text(node);
    }

    public static Optional<String> optionalText(JsonNode node) {
        return Optional.of(text(node)).filter(text -> !text.isEmpty());
    }

    /** Also reads the YAML 1.1 words that kubectl and Helm take for true. */
    public static boolean isTrue(JsonNode node) {
        return node.booleanValue() || node.isTextual() && node.textValue().matches("(?i)true|yes|on|y");
    }

    public static Map<String, String> textMap(JsonNode node) {
        Map<String, String> map = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> entry : node.properties()) {
            map.put(entry.getKey(), text(entry.getValue()));
        }
        return Collections.unmodifiableMap(map);
    }

    public static SortedMap<String, JsonNode> sorted(JsonNode node) {
        SortedMap<String, JsonNode> fields = new TreeMap<>();
        node.properties().forEach(entry -> fields.put(entry.getKey(), entry.getValue()));
        return fields;
    }

    /** A copy in which every text is replaced. */
    public static JsonNode mapTexts(JsonNode node, Function<String, ?> change) {
        if (node.isObject()) {
            ObjectNode copy = obj();
            node.properties().forEach(entry -> copy.set(entry.getKey(), mapTexts(entry.getValue(), change)));
            return copy;
        }
        if (node.isArray()) {
            return arr().addAll(list(node, item -> mapTexts(item, change)));
        }
        return node.isTextual() ? of(change.apply(node.textValue())) : node;
    }

    public static JsonNode parse(String name, String text) {
        return YamlReader.document(name, text).toJson();
    }

    /** A short fingerprint that the order of keys does not change. */
    public static String digest(JsonNode node) {
        return Digests.sha256(canonical(node).toString()).substring(0, 16);
    }

    /** Whether the whole has each field and each item of the part, at every depth. */
    public static boolean contains(JsonNode whole, JsonNode part) {
        if (part.isObject()) {
            return part.propertyStream().allMatch(field -> contains(whole.path(field.getKey()), field.getValue()));
        }
        return part.isArray()
                ? part.valueStream().allMatch(item -> whole.valueStream().anyMatch(found -> contains(found, item)))
                : text(part).equals(text(whole));
    }

    /** A copy whose keys are in order. */
    public static JsonNode canonical(JsonNode node) {
        if (node.isObject()) {
            ObjectNode copy = obj();
            sorted(node).forEach((key, value) -> copy.set(key, canonical(value)));
            return copy;
        }
        return node.isArray() ? arr().addAll(list(node, Json::canonical)) : node;
    }
}
