package dev.slurmstack.spec;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Durations;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.Quantity;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The JSON Schema of the stack file, for editors. It knows each key alone; the checks between keys are the reader's. */
public final class Schema {
    private final SortedMap<String, ObjectNode> definitions = new TreeMap<>();

    private Schema() {}

    public static String text() {
        var schema = new Schema();
        ObjectNode root = schema.section(StackSpec.class).put("type", "object");
        root.withObjectProperty("properties")
                .set(
                        Layers.EXTENDS,
                        obj(
                                "description",
                                "The path of a stack file that this one changes. Maps are merged, lists are replaced, and null removes a key.",
                                "type",
                                arr("string", "null")));
        root.setAll(obj("if", obj("required", arr(Layers.EXTENDS)), "else", required(StackSpec.class)));
        return Json.merge(
                                obj(
                                        "$schema",
                                        "http://json-schema.org/draft-07/schema#",
                                        "title",
                                        "A slurmstack stack file"),
                                root,
                                obj(
                                        "patternProperties",
                                        obj(
                                                "^" + Binder.FOR_ANCHORS,
                                                obj("description", "Ignored: a place for anchors.")),
                                        "definitions",
                                        schema.definitions))
                        .toPrettyString()
                + "\n";
    }

    private ObjectNode section(Class<?> record) {
        ObjectNode properties = obj();
        List<Field> fields = Field.of(record).stream().filter(Field::isInFile).toList();
        fields.forEach(field -> properties.set(
                field.name(),
                Json.merge(
                        obj(
                                "description",
                                field.key().value(),
                                "default",
                                Optional.of(field.key().orElse())
                                        .filter(given -> !given.isEmpty() && !given.equals("{}"))
                                        .map(given -> Json.parse("", given))),
                        orBlank(of(field.type(), field.key())))));
        return obj("type", arr("object", "null"), "additionalProperties", false, "properties", properties);
    }

    /** Kept apart, because a file that extends another may lack any key. */
    private static ObjectNode required(Type type) {
        Class<?> raw = Field.raw(type);
        if (raw == Optional.class) {
            return required(Field.element(type));
        } else if (raw == List.class || raw == Map.class) {
            return obj(
                    raw == List.class ? "items" : "additionalProperties",
                    Json.unlessEmpty(required(Field.element(type))));
        } else if (!Binder.isSection(raw)) {
            return obj();
        }
        List<Field> fields = Field.of(raw).stream().filter(Field::isInFile).toList();
        ObjectNode inside = obj();
        fields.forEach(field -> inside.setAll(obj("^" + field.name() + "$", Json.unlessEmpty(required(field.type())))));
        return obj(
                "required",
                fields.stream().filter(Field::isRequired).map(Field::name).toList(),
                "patternProperties",
                Json.unlessEmpty(inside));
    }

    /** A key with nothing after it is as good as absent. */
    private static ObjectNode orBlank(ObjectNode schema) {
        if (schema.has("enum")) {
            schema.withArray("enum").addNull();
        } else if (schema.has("anyOf")) {
            schema.withArray("anyOf").add(obj("type", "null"));
        } else if (schema.has("type") && !schema.get("type").toString().contains("null")) {
            schema.set(
                    "type",
                    (schema.get("type").isArray() ? schema.withArray("type") : arr(schema.get("type"))).add("null"));
        }
        return schema;
    }

    private ObjectNode of(Type type, Key key) {
        Class<?> raw = Field.raw(type);
        if (raw == Optional.class) {
            return of(Field.element(type), key);
        } else if (raw == List.class) {
            ObjectNode item = of(Field.element(type), key);
            if (key.holds() == Key.Holds.LINES) {
                return orFile(obj("type", "array", "items", orFile(item)));
            }
            ObjectNode list = obj("type", "array", "items", item);
            return key.orOne() ? obj("anyOf", arr(list, item)) : list;
        } else if (raw == SizeSpec.class) {
            return obj("anyOf", arr(of(int.class, key), reference(raw)));
        } else if (raw == Duration.class) {
            return obj("type", "string", "pattern", "^" + Durations.PATTERN + "$");
        } else if (raw == Map.class) {
            return obj(
                    "type",
                    "object",
                    "propertyNames",
                    Json.unlessEmpty(pattern(key.form())),
                    "additionalProperties",
                    orBlank(Field.element(type) == String.class ? text(Form.ANY, key) : of(Field.element(type), key)));
        } else if (Binder.isSection(raw)) {
            return reference(raw);
        } else if (raw.isEnum()) {
            return obj(
                    "enum",
                    Stream.of(raw.getEnumConstants())
                            .map(constant -> Json.parse("", Field.word(constant)))
                            .toList());
        } else if (raw == int.class || raw == Integer.class) {
            return obj(
                    "type",
                    "integer",
                    "minimum",
                    key.min(),
                    "maximum",
                    Json.when(key.max() < Integer.MAX_VALUE, key.max()));
        } else if (raw == String.class) {
            return text(key.form(), key);
        } else if (raw == Quantity.class) {
            return obj("type", arr("string", "number"), "pattern", "^" + Quantity.PATTERN + "$");
        }
        return obj("type", raw == boolean.class ? "boolean" : raw == ObjectNode.class ? "object" : "string");
    }

    /** The reader takes an unquoted 1.30 or true as the text that was written, so an editor must not mark it. */
    private static ObjectNode text(Form form, Key key) {
        ObjectNode text = Json.merge(
                obj("type", form == Form.ANY ? arr("string", "number", "boolean") : arr("string", "number")),
                pattern(form));
        return key.holds() == Key.Holds.TEXT ? orFile(text) : text;
    }

    private static ObjectNode orFile(ObjectNode schema) {
        ObjectNode path = obj("description", "A path from the folder of this file.", "type", "string");
        return obj(
                "anyOf",
                arr(
                        schema,
                        obj(
                                "type",
                                "object",
                                "additionalProperties",
                                false,
                                "required",
                                arr(Inclusions.FILE),
                                "properties",
                                obj(Inclusions.FILE, path))));
    }

    private static ObjectNode pattern(Form form) {
        return obj("pattern", Json.when(form != Form.ANY, "^(" + form.pattern() + ")$"));
    }

    private ObjectNode reference(Class<?> record) {
        String name =
                record.getName().replaceFirst(".*\\.", "").replace("Spec", "").replace("$", "");
        definitions.put(name, section(record));
        ObjectNode reference = obj("$ref", "#/definitions/" + name);
        if (record.isAnnotationPresent(Shorthand.class)) {
            return obj(
                    "anyOf",
                    arr(
                            reference,
                            obj(
                                    "enum",
                                    Field.of(record).stream()
                                            .filter(field -> field.type() == boolean.class)
                                            .map(Field::name)
                                            .toList())));
        }
        // In this draft, a description beside a $ref is ignored.
        return obj("allOf", arr(reference));
    }
}
