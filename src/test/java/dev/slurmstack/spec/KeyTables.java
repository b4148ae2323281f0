package dev.slurmstack.spec;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Markdown;
import dev.slurmstack.eks.Cidr;
import dev.slurmstack.eks.InstanceType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The reference's tables, one for each record of the stack file. */
final class KeyTables {
    private static final Map<Class<?>, String> SHARED = Map.of(
            PodKeys.class,
            "Pod keys",
            PlacementSpec.class,
            "Placement keys",
            AdditionsSpec.class,
            "Pod additions",
            DataSpec.class,
            "Data keys",
            SecretSpec.class,
            "Secret keys");
    private static final Map<Class<?>, String> SCALARS = Map.of(
            String.class,
            "text",
            int.class,
            "number",
            Integer.class,
            "number",
            boolean.class,
            "boolean",
            ObjectNode.class,
            "raw YAML",
            Instant.class,
            "time",
            InstanceType.class,
            "text",
            Cidr.class,
            "CIDR");

    private final Map<Class<?>, String> titles = new HashMap<>(Map.of(StackSpec.class, "Top level"));
    private final List<Class<?>> order = new ArrayList<>(List.of(StackSpec.class));

    private KeyTables() {}

    static String markdown() {
        var tables = new KeyTables();
        List<String> blocks =
                new ArrayList<>(List.of("This section is generated from the records that read the file."));
        for (int next = 0; next < tables.order.size(); next++) {
            blocks.addAll(tables.section(tables.order.get(next)));
        }
        return String.join("\n\n", blocks) + "\n";
    }

    private List<String> section(Class<?> record) {
        String title = titles.get(record);
        String prefix = title.matches("[A-Z].*") ? "" : title + ".";
        List<List<String>> rows = new ArrayList<>(List.of(List.of("Key", "Type", "Default", "Meaning")));
        List<String> shared = new ArrayList<>();
        for (RecordComponent component : record.getRecordComponents()) {
            if (component.isAnnotationPresent(Inline.class) && SHARED.containsKey(component.getType())) {
                shared.add(link(component.getType(), ""));
                continue;
            }
            for (Field field : component.isAnnotationPresent(Inline.class)
                    ? Field.of(component.getType())
                    : List.of(Field.of(component))) {
                if (!field.isInFile()) {
                    continue;
                }
                String given = field.key().orElse();
                rows.add(List.of(
                        "`" + field.name() + "`",
                        (field.key().orOne() ? "text, or " : field.type() == SizeSpec.class ? "number, or " : "")
                                + type(field.type(), prefix + field.name())
                                + (field.key().holds() == Key.Holds.TEXT
                                                || field.key().holds() == Key.Holds.LINES
                                        ? ", or `{file}`"
                                        : ""),
                        field.isRequired() ? "required" : given.matches("|\\{}") ? "" : "`" + given + "`",
                        field.key().value()));
            }
        }
        return Stream.of(
                        "### " + title,
                        rows.size() > 1 ? Markdown.table(rows, "---", "---", "---", "---") : "",
                        shared.isEmpty() ? "" : "It takes: " + String.join(", ", shared) + ".")
                .filter(block -> !block.isEmpty())
                .toList();
    }

    private String type(Type type, String path) {
        Class<?> raw = Field.raw(type);
        if (raw == Optional.class) {
            return type(Field.element(type), path);
        } else if (raw == List.class) {
            return "list of " + type(Field.element(type), path);
        } else if (raw == Map.class) {
            return "map of " + type(Field.element(type), path + ".NAME");
        } else if (raw.isEnum()) {
            return Stream.of(raw.getEnumConstants())
                    .map(constant -> "`" + Field.word(constant) + "`")
                    .collect(Collectors.joining(", "));
        }
        return Binder.isSection(raw)
                ? link(raw, path)
                : SCALARS.getOrDefault(raw, raw.getSimpleName().toLowerCase(Locale.ROOT));
    }

    private String link(Class<?> record, String path) {
        if (titles.putIfAbsent(record, SHARED.getOrDefault(record, path)) == null) {
            order.add(record);
        }
        String title = titles.get(record);
        return "[" + (path.isEmpty() ? title.toLowerCase(Locale.ROOT) : "keys") + "](#"
                + title.toLowerCase(Locale.ROOT).replace(".", "").replace(' ', '-') + ")";
    }
}
