package dev.slurmstack.spec;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.eks.Cidr;
import dev.slurmstack.eks.InstanceType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every key of the stack file as a row of the reference, each directly after its parent. */
final class KeyRows {
    /** Keys that many sections have. They are listed once, at a path such as {@code @PodKeys.image}. */
    static final List<Class<?>> SHARED =
            List.of(PodKeys.class, PlacementSpec.class, AdditionsSpec.class, DataSpec.class);

    private static final Map<Class<?>, String> SCALARS = Map.of(
            String.class, "text",
            int.class, "number",
            Integer.class, "number",
            ObjectNode.class, "raw YAML",
            Instant.class, "time",
            InstanceType.class, "text",
            Cidr.class, "CIDR");

    /**
     * @param inside the path under which its own keys stand, such as {@code pools.NAME}
     * @param shared the paths of the shared keys that it accepts
     */
    record Row(String path, String inside, String type, String meaning, List<String> shared) {}

    private KeyRows() {}

    static List<Row> all() {
        return Stream.concat(
                        rows(StackSpec.class, ""),
                        SHARED.stream().flatMap(record -> rows(record, pathOf(record) + ".")))
                .toList();
    }

    private static String pathOf(Class<?> shared) {
        return "@" + shared.getSimpleName();
    }

    private static Stream<Row> rows(Class<?> record, String prefix) {
        return Stream.of(record.getRecordComponents())
                .flatMap(component -> {
                    if (!component.isAnnotationPresent(Inline.class)) {
                        return Stream.of(Field.of(component));
                    }
                    return SHARED.contains(component.getType())
                            ? Stream.empty()
                            : Field.of(component.getType()).stream();
                })
                .filter(Field::isInFile)
                .flatMap(field -> rows(field, prefix + field.name()));
    }

    private static Stream<Row> rows(Field field, String path) {
        Type held = field.type();
        var inside = new StringBuilder(path);
        for (; held instanceof ParameterizedType; held = Field.element(held)) {
            inside.append(Map.of(Map.class, ".NAME", List.class, "[]").getOrDefault(Field.raw(held), ""));
        }
        Class<?> record = Field.raw(held);
        boolean section = Binder.isSection(record);
        var row = new Row(
                path,
                inside.toString(),
                typeOf(field),
                meaningOf(field),
                section ? sharedIn(record).toList() : List.of());
        return Stream.concat(
                Stream.of(row), section && !SHARED.contains(record) ? rows(record, inside + ".") : Stream.empty());
    }

    private static Stream<String> sharedIn(Class<?> record) {
        return Stream.concat(
                Stream.of(record).filter(SHARED::contains).map(KeyRows::pathOf),
                Stream.of(record.getRecordComponents())
                        .filter(component -> component.isAnnotationPresent(Inline.class))
                        .flatMap(component -> sharedIn(component.getType())));
    }

    private static String meaningOf(Field field) {
        String usual = field.key().orElse();
        return (field.isRequired() ? "**Required.** " : "")
                + field.key().value()
                + (usual.matches("|\\{}") ? "" : " Default: `" + usual + "`.");
    }

    private static String typeOf(Field field) {
        Key.Holds holds = field.key().holds();
        return (field.key().orOne() ? "text, or " : "")
                + (field.type() == SizeSpec.class ? "number, or " : "")
                + typeOf(field.type())
                + (holds == Key.Holds.TEXT || holds == Key.Holds.LINES ? ", or `{file}`" : "");
    }

    private static String typeOf(Type type) {
        Class<?> raw = Field.raw(type);
        if (raw == Optional.class) {
            return typeOf(Field.element(type));
        } else if (raw == List.class || raw == Map.class) {
            return (raw == List.class ? "list of " : "map of ")
                    + typeOf(Field.element(type))
                            .replaceFirst("^(section|number|taint|CIDR)$", "$1s")
                            .replace("quantity", "quantities");
        } else if (raw.isEnum()) {
            return Stream.of(raw.getEnumConstants())
                    .map(constant -> "`" + Field.word(constant) + "`")
                    .collect(Collectors.joining(", "))
                    .replaceFirst(", ([^,]*)$", " or $1");
        }
        return Binder.isSection(raw)
                ? "section"
                : SCALARS.getOrDefault(raw, raw.getSimpleName().toLowerCase(Locale.ROOT));
    }
}
