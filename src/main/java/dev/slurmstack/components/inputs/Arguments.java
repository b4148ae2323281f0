package dev.slurmstack.components.inputs;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.pulumi.core.Output;
import dev.slurmstack.data.Json;
import dev.slurmstack.spec.StackFile;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;

/** What every class of arguments is: the stack file's keys, in which a value may be an output or a component. */
public abstract class Arguments {
    private final ObjectNode keys;

    protected Arguments(Builder<?> builder) {
        keys = builder.keys.deepCopy();
    }

    /** Internal. */
    public final ObjectNode keys() {
        return keys.deepCopy();
    }

    /** Internal: plain Java values as a tree. A null stays, and whatever has no plain form is wrapped. */
    public static JsonNode tree(Object value) {
        if (value instanceof Arguments arguments) {
            return arguments.keys();
        } else if (value instanceof Map<?, ?> map) {
            ObjectNode object = obj();
            map.forEach((key, item) -> object.set(key.toString(), tree(item)));
            return object;
        } else if (value instanceof Collection<?> items) {
            return arr().addAll(items.stream().map(Arguments::tree).toList());
        } else if (value instanceof Number number) {
            return Json.parse("", number.toString());
        } else if (value instanceof Output<?>
                || value instanceof com.pulumi.resources.Resource
                || value instanceof Path) {
            return new POJONode(value);
        }
        return value == null
                ? obj().nullNode()
                : arr(value instanceof Enum<?> ? value.toString() : value).get(0);
    }

    /** @param <B> the builder itself */
    public abstract static class Builder<B extends Builder<B>> {
        private final ObjectNode keys = obj();

        protected Builder() {}

        protected abstract B self();

        /** Arguments and maps are merged over those that the key has. A null removes the key. */
        protected final B set(String key, Object value) {
            if (value == null) {
                keys.remove(key);
            } else {
                keys.set(
                        key,
                        value instanceof Arguments || value instanceof Map<?, ?>
                                ? Json.overlay(keys.path(key), tree(value))
                                : tree(value));
            }
            return self();
        }

        protected final B put(String key, String name, Object value) {
            keys.set(key, Json.overlay(keys.path(key), obj(name, tree(value))));
            return self();
        }

        /** For a list whose items name resources, so that they must not go by their position. */
        protected final B add(String key, String name, Output<String> value) {
            keys.withArrayProperty(key).addPOJO(Map.entry(name, value));
            return self();
        }

        /** Read as a stack file first, so that a mistake in it has its line. */
        protected final B read(Path file) {
            StackFile.read(file);
            keys.setAll((ObjectNode) StackFile.keysOf(file));
            return set("file", file);
        }
    }
}
