package dev.slurmstack.spec;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Durations;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Yaml;
import dev.slurmstack.data.YamlReader;
import dev.slurmstack.eks.Cidr;
import dev.slurmstack.eks.InstanceType;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.slurm.Hostlist;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Fills the spec's records from YAML. Unlike a data-binding library it goes on after a mistake, so that one run
 * reports them all, and it reads a scalar by the type of its key, so that {@code 1.30} stays "1.30".
 */
final class Binder {
    /** Types that are written as one text. Each parser throws {@link BadInput} with a suggestion. */
    static final Map<Class<?>, Function<String, ?>> PARSERS = Map.of(
            Quantity.class,
            Quantity::parse,
            Taint.class,
            Taint::parse,
            InstanceType.class,
            InstanceType::parse,
            Cidr.class,
            Cidr::parse,
            Hostlist.class,
            Hostlist::parse,
            Duration.class,
            Durations::parse,
            Instant.class,
            CapacitySpec::parseTime);

    /** Top-level keys that start so are ignored, as in Compose. */
    static final String FOR_ANCHORS = "x-";

    static final Yaml.Mapping EMPTY = new Yaml.Mapping(0, Map.of());

    private final Mistakes mistakes;

    Binder(Mistakes mistakes) {
        this.mistakes = mistakes;
    }

    /** Empty when a required value is past repair; the mistakes then say why. */
    <T> Optional<T> record(Class<T> type, Yaml node, String path) {
        Yaml.Mapping mapping = mapping(node, path);
        List<String> known = Stream.concat(
                        Field.of(type).stream()
                                .filter(field -> field.isInFile() || !mistakes.isOfFile())
                                .map(Field::name),
                        Stream.of(Layers.EXTENDS).filter(key -> path.isEmpty() && mistakes.isOfFile()))
                .toList();
        mapping.entries().forEach((key, entry) -> {
            String child = Mistakes.child(path, key);
            mistakes.locate(child, entry.line());
            if (!known.contains(key) && !(path.isEmpty() && key.startsWith(FOR_ANCHORS))) {
                mistakes.add(child, "unknown key. " + Suggest.sentence(key, known));
                Suggest.nearest(key, known)
                        .filter(meant -> !mapping.entries().containsKey(meant))
                        .ifPresent(meant -> mistakes.misspelt(Mistakes.child(path, meant)));
            }
        });
        return construct(type, mapping, path);
    }

    private <T> Optional<T> construct(Class<T> type, Yaml.Mapping mapping, String path) {
        if (type == Sections.class) {
            // Every feature's key is optional, so each of these records can be made.
            return Optional.of(type.cast(new Sections(Sections.all(Section.class)
                    .<Record>map(
                            section -> construct(section.keys(), mapping, path).orElseThrow())
                    .toList())));
        }
        RecordComponent[] components = type.getRecordComponents();
        List<Optional<?>> values = new ArrayList<>();
        for (RecordComponent component : components) {
            values.add(
                    component.isAnnotationPresent(Inline.class)
                            ? construct(component.getType(), mapping, path)
                            : field(
                                    Field.of(component),
                                    mapping,
                                    Mistakes.child(path, Field.of(component).name())));
        }
        if (values.stream().anyMatch(Optional::isEmpty)) {
            mistakes.misspelt(path);
            return Optional.empty();
        }
        try {
            return Optional.of(type.getDeclaredConstructor(Arrays.stream(components)
                            .map(RecordComponent::getType)
                            .toArray(Class<?>[]::new))
                    .newInstance(values.stream().map(Optional::get).toArray()));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private Optional<?> field(Field field, Yaml.Mapping mapping, String path) {
        Yaml.Entry entry = mapping.entries().get(field.name());
        Optional<?> read = Optional.empty();
        if (entry != null
                && (field.isInFile() || !mistakes.isOfFile())
                && !(isNull(entry.value()) && !isSection(field.type()))) {
            read = value(field.type(), field.key(), entry.value(), path);
        } else if (field.isRequired() && (mistakes.isOfFile() || field.key().inJava() != Key.InJava.OPTIONAL)) {
            mistakes.unreadable(path, "is required. Add it: " + field.key().value());
        }
        return read.isPresent() ? read : fallback(field, path);
    }

    /** The default, or a harmless value in place of one that was refused. */
    private Optional<?> fallback(Field field, String path) {
        Class<?> raw = Field.raw(field.type());
        if (!field.key().orElse().isEmpty()) {
            return value(
                    field.type(),
                    field.key(),
                    YamlReader.document("", field.key().orElse()),
                    path);
        }
        return Optional.ofNullable(Map.<Class<?>, Object>of(
                        Optional.class,
                        Optional.empty(),
                        List.class,
                        List.of(),
                        Map.class,
                        Map.of(),
                        boolean.class,
                        false,
                        int.class,
                        1,
                        SizeSpec.class,
                        new SizeSpec(1, 1, Duration.ZERO),
                        String.class,
                        "")
                .get(raw));
    }

    private Optional<?> value(Type type, Key key, Yaml node, String path) {
        Class<?> raw = Field.raw(type);
        if (raw == Optional.class) {
            return value(Field.element(type), key, node, path).map(Optional::of);
        } else if (raw == List.class && key.orOne() && node instanceof Yaml.Scalar) {
            return value(Field.element(type), key, node, path).map(List::of);
        } else if (raw == SizeSpec.class && node instanceof Yaml.Scalar) {
            return value(int.class, key, node, path).map(size -> new SizeSpec((int) size, (int) size, Duration.ZERO));
        } else if (raw == List.class) {
            return list(Field.element(type), key, node, path);
        } else if (raw == Map.class) {
            return Optional.of(map(Field.element(type), key, mapping(node, path), path));
        } else if (raw == ObjectNode.class) {
            new RawValues(mistakes).read(node, path, "", "");
            return Optional.of(mapping(node, path).toJson());
        } else if (isSection(type)) {
            return record(raw, raw.isAnnotationPresent(Shorthand.class) ? spelledOut(node) : node, path);
        } else if (node instanceof Yaml.Scalar scalar && !scalar.isNull()) {
            noteText(key, scalar, path);
            try {
                return Optional.of(scalar(raw, key, scalar.text()));
            } catch (BadInput e) {
                mistakes.unreadable(path, e.getMessage());
                return Optional.empty();
            }
        }
        mistakes.unreadable(path, "expected one value, and found " + describe(node) + ". Write it as `key: value`.");
        return Optional.empty();
    }

    private void noteText(Key key, Yaml.Scalar scalar, String path) {
        if (key.holds() == Key.Holds.TEXT && !key.mayBePath()) {
            mistakes.holdsText(path, scalar.text());
        }
    }

    private static Yaml spelledOut(Yaml node) {
        return node instanceof Yaml.Scalar word && !word.isNull()
                ? new Yaml.Mapping(
                        word.line(),
                        Map.of(word.text(), new Yaml.Entry(word.line(), new Yaml.Scalar(word.line(), "true", true))))
                : node;
    }

    private Optional<?> list(Type element, Key key, Yaml node, String path) {
        if (!(node instanceof Yaml.Sequence sequence)) {
            mistakes.unreadable(path, "expected a list, and found " + describe(node) + ". Put it in [ ].");
            return Optional.empty();
        }
        List<Object> items = new ArrayList<>();
        for (int i = 0; i < sequence.items().size(); i++) {
            String child = path + "[" + i + "]";
            mistakes.locate(child, sequence.items().get(i).line());
            value(element, key, sequence.items().get(i), child).ifPresent(items::add);
        }
        return Optional.of(List.copyOf(items));
    }

    /** Sorted, so that the order of keys in the file changes nothing. */
    private SortedMap<String, ?> map(Type element, Key key, Yaml.Mapping mapping, String path) {
        SortedMap<String, Object> map = new TreeMap<>();
        mapping.entries().forEach((name, entry) -> {
            String child = Mistakes.child(path, name);
            mistakes.locate(child, entry.line());
            key.form().fault(name).ifPresent(fault -> mistakes.add(child, fault));
            if (element == String.class && entry.value() instanceof Yaml.Scalar scalar && !scalar.isNull()) {
                noteText(key, scalar, child);
                map.put(name, scalar.text());
            } else {
                value(element, key, entry.value(), child).ifPresent(value -> map.put(name, value));
            }
        });
        return Collections.unmodifiableSortedMap(map);
    }

    private static Object scalar(Class<?> type, Key key, String text) {
        if (PARSERS.containsKey(type)) {
            return PARSERS.get(type).apply(text);
        } else if (type == String.class) {
            key.form().fault(text).ifPresent(fault -> {
                throw new BadInput(fault);
            });
            return text;
        } else if (type == int.class || type == Integer.class) {
            return integer(key, text);
        } else if (type == boolean.class) {
            if (!text.matches("(?i)true|false")) {
                throw new BadInput("\"" + text + "\" is not allowed here. Use true or false.");
            }
            return Boolean.parseBoolean(text);
        }
        Map<String, ?> words =
                Arrays.stream(type.getEnumConstants()).collect(Collectors.toMap(Field::word, constant -> constant));
        String word = text.matches("(?i)true|false") ? text.toLowerCase(Locale.ROOT) : text;
        if (!words.containsKey(word)) {
            throw new BadInput("unknown value \"" + text + "\". " + Suggest.sentence(text, words.keySet()));
        }
        return words.get(word);
    }

    private static int integer(Key key, String text) {
        String range =
                key.max() == Integer.MAX_VALUE ? key.min() + " or more" : "from " + key.min() + " to " + key.max();
        if (!text.matches("[-+]?(0|[1-9][0-9]{0,17})")) {
            throw new BadInput(
                    "\"" + text + "\" is not allowed here. Use a whole number with no leading zero, " + range + ".");
        }
        long number = Long.parseLong(text);
        if (number < key.min() || number > key.max()) {
            throw new BadInput(
                    text + " is " + (number < 0 ? "negative" : "out of range") + ". Use a number " + range + ".");
        }
        return (int) number;
    }

    private Yaml.Mapping mapping(Yaml node, String path) {
        if (!(node instanceof Yaml.Mapping) && !isNull(node)) {
            mistakes.unreadable(
                    path, "expected keys and values, and found " + describe(node) + ". Write it as {key: value}.");
        }
        return node instanceof Yaml.Mapping mapping ? mapping : EMPTY;
    }

    /** A section that is present and blank, as in {@code efs:}, is switched on with its defaults. */
    static boolean isSection(Type type) {
        Class<?> raw = Field.raw(type);
        return raw == Optional.class ? isSection(Field.element(type)) : raw.isRecord() && !PARSERS.containsKey(raw);
    }

    static boolean isNull(Yaml node) {
        return node instanceof Yaml.Scalar scalar && scalar.isNull();
    }

    private static String describe(Yaml node) {
        if (node instanceof Yaml.Scalar scalar) {
            return scalar.isNull() ? "nothing" : "a single value";
        }
        return node instanceof Yaml.Sequence ? "a list" : "keys and values";
    }
}
