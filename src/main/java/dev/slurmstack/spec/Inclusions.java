package dev.slurmstack.spec;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.Yaml;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts a file's text in place of each {@code {file: PATH}}, and makes every path start at the stack's own file. */
final class Inclusions {
    static final String FILE = "file";
    static final int MOST_CHARACTERS = 16 * TextFiles.MEBIBYTE;

    private final Path top;
    private final FileSource source;
    private final Places places;
    private long characters;

    Inclusions(Path top, FileSource source, Places places) {
        this.top = top;
        this.source = source;
        this.places = places;
    }

    static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }

    /** @param holder the file that has these keys */
    Yaml.Mapping resolved(Path holder, Yaml.Mapping keys) {
        return each(holder, keys, name -> Field.find(StackSpec.class, name), "");
    }

    private Yaml.Mapping each(Path holder, Yaml.Mapping keys, Function<String, Optional<Field>> fields, String path) {
        Map<String, Yaml.Entry> entries = new LinkedHashMap<>(keys.entries());
        entries.replaceAll((name, entry) -> fields.apply(name)
                .map(field ->
                        new Yaml.Entry(entry.line(), value(holder, field, entry.value(), Mistakes.child(path, name))))
                .orElse(entry));
        return new Yaml.Mapping(keys.line(), entries);
    }

    private Yaml value(Path holder, Field field, Yaml node, String key) {
        Key.Holds holds = field.key().holds();
        if (holds == Key.Holds.TEXT && field.held() == String.class && node instanceof Yaml.Mapping reference) {
            return new Yaml.Scalar(
                    node.line(), read(named(holder, reference, key), node.line(), key, TextFiles.MEBIBYTE), false);
        } else if (holds == Key.Holds.LINES && !(node instanceof Yaml.Scalar)) {
            List<Yaml> items = node instanceof Yaml.Sequence several ? several.items() : List.of(node);
            return new Yaml.Sequence(
                    node.line(),
                    items.stream()
                            .flatMap(item -> item instanceof Yaml.Mapping reference
                                    ? lines(named(holder, reference, key), item.line(), key)
                                    : Stream.of(item))
                            .toList());
        } else if (holds == Key.Holds.PATH
                && node instanceof Yaml.Scalar path
                && path.text().startsWith(".")
                && !holder.equals(top)) {
            return new Yaml.Scalar(
                    node.line(),
                    "./" + absolute(top).getParent().relativize(absolute(beside(holder, path, key))),
                    false);
        }
        return node instanceof Yaml.Mapping keys ? each(holder, keys, field::child, key) : node;
    }

    private Stream<Yaml> lines(Path file, int place, String key) {
        String text = read(file, place, key, TextFiles.MEBIBYTE);
        int above = places.add(source.name(file), text);
        List<String> lines = text.lines().map(String::strip).toList();
        return IntStream.range(0, lines.size())
                .filter(index ->
                        !lines.get(index).isEmpty() && !lines.get(index).startsWith("#"))
                .mapToObj(index -> new Yaml.Scalar(above + index + 1, lines.get(index), false));
    }

    private Path named(Path holder, Yaml.Mapping reference, String key) {
        if (reference.entries().keySet().equals(Set.of(FILE))
                && reference.entries().get(FILE).value() instanceof Yaml.Scalar path
                && !path.isNull()) {
            return beside(holder, path, key);
        }
        throw places.refusal(
                reference.line(),
                key,
                "expected text or {file: PATH}, and found keys and values. Quote text that has \": \" in it.");
    }

    Path beside(Path holder, Yaml.Scalar written, String key) {
        try {
            return holder.resolveSibling(written.text()).normalize();
        } catch (InvalidPathException e) {
            throw places.refusal(written.line(), key, "is not a path: " + e.getReason() + ".");
        }
    }

    /** @param place where the file is named */
    String read(Path file, int place, String key, int mostBytes) {
        String text;
        try {
            text = source.read(file, mostBytes);
        } catch (BadInput e) {
            throw places.refusal(
                    place,
                    key,
                    e.getMessage().replaceFirst("\\.?$", ".")
                            + " A path starts at the folder of the file that it stands in.");
        }
        characters += text.length();
        if (characters > MOST_CHARACTERS) {
            throw places.refusal(
                    place,
                    key,
                    "the files that the stack names come to more than the limit of "
                            + MOST_CHARACTERS / TextFiles.MEBIBYTE + " MiB.");
        }
        return text;
    }
}
