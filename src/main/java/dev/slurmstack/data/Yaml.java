package dev.slurmstack.data;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A YAML or JSON value as it was written, with its line. Aliases and merge keys are resolved. */
public sealed interface Yaml {
    int line();

    /** The value with YAML's types. A number still gives its source text from {@code asText()}. */
    default JsonNode toJson() {
        return toJson(PlainScalars::typed);
    }

    /** As kubectl and Helm read it, to which {@code yes} and {@code off} are booleans too. */
    default JsonNode toKubernetesJson() {
        return toJson(PlainScalars::typedForKubernetes);
    }

    JsonNode toJson(Function<String, JsonNode> typed);

    /** A value that a program built, and that therefore has no line. */
    static Yaml of(JsonNode node) {
        Map<String, Entry> entries = new LinkedHashMap<>();
        node.properties().forEach(field -> entries.put(field.getKey(), new Entry(0, of(field.getValue()))));
        if (node.isValueNode()) {
            return new Scalar(0, node.asText(), !node.isTextual());
        }
        return node.isArray() ? new Sequence(0, Json.list(node, Yaml::of)) : new Mapping(0, entries);
    }

    /** A scalar is plain when it is neither quoted nor a block, so that its type follows from its text. */
    record Scalar(int line, String text, boolean plain) implements Yaml {
        public boolean isNull() {
            return plain && PlainScalars.isNull(text);
        }

        @Override
        public JsonNode toJson(Function<String, JsonNode> typed) {
            return plain ? typed.apply(text) : TextNode.valueOf(text);
        }
    }

    record Sequence(int line, List<Yaml> items) implements Yaml {
        @Override
        public JsonNode toJson(Function<String, JsonNode> typed) {
            ArrayNode array = JsonNodeFactory.instance.arrayNode(items.size());
            for (Yaml item : items) {
                array.add(item.toJson(typed));
            }
            return array;
        }
    }

    /** The line is that of the key. */
    record Entry(int line, Yaml value) {}

    record Mapping(int line, Map<String, Entry> entries) implements Yaml {
        @Override
        public ObjectNode toJson() {
            return toJson(PlainScalars::typed);
        }

        @Override
        public ObjectNode toJson(Function<String, JsonNode> typed) {
            ObjectNode object = JsonNodeFactory.instance.objectNode();
            for (Map.Entry<String, Entry> entry : entries.entrySet()) {
                object.set(entry.getKey(), entry.getValue().value().toJson(typed));
            }
            return object;
        }
    }

    /** The same value, as if that many lines stood above it. */
    default Yaml below(int lines) {
        if (this instanceof Mapping mapping) {
            Map<String, Entry> entries = new LinkedHashMap<>();
            mapping.entries()
                    .forEach((key, entry) -> entries.put(
                            key, new Entry(entry.line() + lines, entry.value().below(lines))));
            return new Mapping(line() + lines, entries);
        } else if (this instanceof Scalar scalar) {
            return new Scalar(line() + lines, scalar.text(), scalar.plain());
        }
        return new Sequence(
                line() + lines,
                ((Sequence) this)
                        .items().stream().map(item -> item.below(lines)).toList());
    }
}
