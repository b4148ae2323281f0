package dev.slurmstack.declare;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.pulumi.core.Either;
import com.pulumi.core.Output;
import com.pulumi.core.annotations.Import;
import com.pulumi.core.internal.Internal;
import com.pulumi.resources.ResourceArgs;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** Goes between the typed arguments of Pulumi's SDKs and plain data, by the SDKs' own naming and annotations. */
public final class SdkTypes {
    private SdkTypes() {}

    static String tokenOf(ResourceArgs args) {
        String module = args.getClass().getPackageName().replaceFirst(".*\\.", "");
        String kind = args.getClass().getSimpleName().replaceFirst("Args$", "");
        return kind.equals("Provider")
                ? Declared.PROVIDER + module
                : "aws:" + module + "/" + kind.substring(0, 1).toLowerCase(Locale.ROOT) + kind.substring(1) + ":"
                        + kind;
    }

    /** The name of the SDK's class for a type. That of its arguments has {@code Args} after it. */
    public static String classOf(String token) {
        return "com.pulumi."
                + token.replaceFirst("^" + Declared.PROVIDER + "(.*)", "$1:Provider")
                        .replaceFirst("^(aws:\\w+)/\\w+", "$1")
                        .replaceFirst("\\.[a-z0-9.]+/", "/")
                        .replaceAll("[:/]", ".");
    }

    /** By the name of each input, its field. */
    public static Map<String, java.lang.reflect.Field> fieldsOf(Class<?> args) {
        Map<String, java.lang.reflect.Field> fields = new TreeMap<>();
        for (var field : args.getDeclaredFields()) {
            if (field.isAnnotationPresent(Import.class) && field.trySetAccessible()) {
                fields.put(field.getAnnotation(Import.class).name(), field);
            }
        }
        return fields;
    }

    static ObjectNode inputsOf(ResourceArgs args) {
        ObjectNode inputs = obj();
        try {
            for (var field : fieldsOf(args.getClass()).entrySet()) {
                inputs.setAll(obj(field.getKey(), plain(field.getValue().get(args))));
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        return inputs;
    }

    /** Each output here holds a constant, since what is not yet known is a mark. */
    private static Object plain(Object value) {
        if (value instanceof Output<?> output) {
            return plain(Internal.of(output).getValueNullable().join());
        } else if (value instanceof Either<?, ?> either) {
            return plain(either.isLeft() ? either.left() : either.right());
        } else if (value instanceof List<?> items) {
            return items.stream().map(SdkTypes::plain).toList();
        }
        return value instanceof ResourceArgs args ? inputsOf(args) : Optional.ofNullable(value);
    }

    /** Arguments of the class with those inputs. The SDK reads an input by what it holds, not by its declared type. */
    public static ResourceArgs arguments(
            Class<?> type, Map<String, JsonNode> inputs, Function<JsonNode, Output<?>> resolve) {
        try {
            var constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            var args = (ResourceArgs) constructor.newInstance();
            var fields = fieldsOf(type);
            for (var input : inputs.entrySet()) {
                fields.get(input.getKey()).set(args, resolve.apply(input.getValue()));
            }
            return args;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
