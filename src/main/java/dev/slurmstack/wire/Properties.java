package dev.slurmstack.wire;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.protobuf.ListValue;
import com.google.protobuf.NullValue;
import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import java.util.TreeMap;

/** Converts between the engine's property values and JSON. */
public final class Properties {
    private static final String SIGNATURE = "4dabf18193072939515e22adb298388d";
    /** Marks a value as a secret. */
    public static final String SECRET = "1b47061264138c4ac30d75fd1eb44270";

    private Properties() {}

    /** Secrets come out as their plain text, and every kind of unknown as {@link Unknown#VALUE}. */
    public static ObjectNode toJson(Struct struct) {
        ObjectNode json = obj();
        new TreeMap<>(struct.getFieldsMap()).forEach((key, value) -> json.set(key, toJson(value)));
        return json;
    }

    private static JsonNode toJson(Value value) {
        if (isSecret(value)) {
            return toJson(value.getStructValue().getFieldsOrDefault("value", Value.getDefaultInstance()));
        }
        double number = value.getNumberValue();
        return switch (value.getKindCase()) {
            case STRING_VALUE ->
                TextNode.valueOf(Unknown.isSentinel(value.getStringValue()) ? Unknown.VALUE : value.getStringValue());
            case NUMBER_VALUE -> number == (long) number ? Json.number((long) number) : DoubleNode.valueOf(number);
            case BOOL_VALUE -> BooleanNode.valueOf(value.getBoolValue());
            case LIST_VALUE ->
                arr().addAll(value.getListValue().getValuesList().stream()
                        .map(Properties::toJson)
                        .toList());
            case STRUCT_VALUE -> toJson(value.getStructValue());
            default -> NullNode.instance;
        };
    }

    private static boolean isSecret(Value value) {
        return value.getStructValue()
                .getFieldsOrDefault(SIGNATURE, Value.getDefaultInstance())
                .getStringValue()
                .equals(SECRET);
    }

    public static Struct toStruct(JsonNode json) {
        Struct.Builder struct = Struct.newBuilder();
        json.properties().forEach(entry -> struct.putFields(entry.getKey(), toValue(entry.getValue())));
        return struct.build();
    }

    private static Value toValue(JsonNode json) {
        Value.Builder value = Value.newBuilder();
        return switch (json.getNodeType()) {
            case OBJECT -> value.setStructValue(toStruct(json)).build();
            case ARRAY ->
                value.setListValue(ListValue.newBuilder().addAllValues(Json.list(json, Properties::toValue)))
                        .build();
            case STRING -> value.setStringValue(json.textValue()).build();
            case NUMBER -> value.setNumberValue(json.asDouble()).build();
            case BOOLEAN -> value.setBoolValue(json.booleanValue()).build();
            default -> value.setNullValue(NullValue.NULL_VALUE).build();
        };
    }
}
