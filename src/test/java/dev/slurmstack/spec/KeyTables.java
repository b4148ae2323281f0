package dev.slurmstack.spec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.data.Markdown;
import dev.slurmstack.spec.KeyRows.Row;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Makes the reference from its outline, in which a line such as {@code {{keys eks pools.NAME.size}}} stands for a table
 * of those keys. A nested key goes with the nearest parent that the outline names.
 */
final class KeyTables {
    static final Path OUTLINE = Path.of("src/test/resources/reference/stack-file.md");

    private final List<Row> rows = KeyRows.all();

    /** For each path that the outline names, the heading above it. */
    private final Map<String, String> headings = new LinkedHashMap<>();

    private KeyTables(String outline) {
        String heading = "";
        for (String line : outline.lines().toList()) {
            if (line.startsWith("##")) {
                heading = line.replaceFirst("#+ ", "");
            }
            for (String path : pathsIn(line)) {
                assertThat(headings.put(path, heading))
                        .withFailMessage("%s names %s twice.", OUTLINE, path)
                        .isNull();
            }
        }
    }

    static String markdown(String outline) {
        var tables = new KeyTables(outline);
        tables.requireComplete();
        return outline.lines()
                .map(line -> pathsIn(line).isEmpty() ? line : tables.table(pathsIn(line)))
                .collect(Collectors.joining("\n", "", "\n"));
    }

    private static List<String> pathsIn(String line) {
        return line.startsWith("{{keys ")
                ? List.of(line.replace("{{keys ", "").replace("}}", "").split(" "))
                : List.of();
    }

    private void requireComplete() {
        List<String> homeless = rows.stream()
                .filter(row -> groupOf(row).isEmpty())
                .map(Row::path)
                .toList();
        assertThat(homeless)
                .withFailMessage(
                        "The keys %s are in no group of the reference. Add each top-level one to a {{keys ...}} line of %s.",
                        homeless, OUTLINE)
                .isEmpty();
        headings.keySet()
                .forEach(path -> assertThat(rowsOf(path))
                        .withFailMessage("%s names %s, which is no key.", OUTLINE, path)
                        .isNotEmpty());
    }

    private Optional<String> groupOf(Row row) {
        return headings.keySet().stream()
                .filter(path -> (row.path().replace("[]", "") + ".").startsWith(path + "."))
                .max(Comparator.comparing(String::length));
    }

    private List<Row> rowsOf(String path) {
        return rows.stream()
                .filter(row -> groupOf(row).equals(Optional.of(path)))
                .toList();
    }

    private String table(List<String> paths) {
        List<List<String>> cells = new ArrayList<>(List.of(List.of("Key", "Type", "Meaning")));
        paths.stream()
                .flatMap(path -> rowsOf(path).stream())
                .map(row -> List.of(
                        "`" + row.path().replaceFirst("^@\\w+\\.", "") + "`",
                        row.type(),
                        row.meaning() + keysElsewhere(row)))
                .forEach(cells::add);
        List<String> holders = rows.stream()
                .filter(row -> row.shared().stream().anyMatch(paths::contains))
                .map(row -> "`" + row.inside() + "`")
                .toList();
        return (holders.isEmpty() ? "" : "You can write these keys under " + series(holders) + ".\n\n")
                + Markdown.table(cells, "---", "---", "---");
    }

    private String keysElsewhere(Row row) {
        List<String> paths = new ArrayList<>(headings.keySet());
        paths.removeIf(
                path -> !path.startsWith(row.inside() + ".") && !row.shared().contains(path));
        List<String> links = paths.stream()
                .map(headings::get)
                .distinct()
                .map(KeyTables::link)
                .toList();
        boolean hasOwn = rowsOf(groupOf(row).orElseThrow()).stream()
                .anyMatch(other -> other.path().startsWith(row.inside() + "."));
        return links.isEmpty()
                ? ""
                : (hasOwn ? " More of its" : " Its") + " keys are listed under " + series(links) + ".";
    }

    private static String link(String heading) {
        return "[" + heading + "](#"
                + heading.toLowerCase(Locale.ROOT).replace(",", "").replace(' ', '-') + ")";
    }

    private static String series(List<String> items) {
        int last = items.size() - 1;
        return last == 0 ? items.get(0) : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }
}
