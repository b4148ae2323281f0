package dev.slurmstack.data;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Reads YAML or JSON documents. Duplicate keys are refused, and nesting and aliases are bounded. */
public final class YamlReader {
    public static final int MOST_DEPTH = 100;
    public static final int MOST_ALIASED_VALUES = 1_000_000;
    public static final int MOST_ALIASED_CHARACTERS = 64 << 20;

    /** What an alias would add to the document. */
    private record Anchored(Yaml value, long values, long characters, int height) {}

    /** What aliases have added to a whole file. */
    private record Aliased(AtomicLong values, AtomicLong characters) {
        Aliased() {
            this(new AtomicLong(), new AtomicLong());
        }
    }

    private static final int PART_LENGTH = 1 << 15;

    private final String file;
    private final int linesAbove;
    private final Aliased aliased;

    /** One instance of each text, which halves what the collector has to move. */
    private final Map<String, String> texts = new HashMap<>();

    private final Map<String, Anchored> anchors = new HashMap<>();
    private long values;
    private long characters;
    private int deepest;

    private YamlReader(String file, int linesAbove, Aliased aliased) {
        this.file = file;
        this.linesAbove = linesAbove;
        this.aliased = aliased;
    }

    /** Every document that is not empty. */
    public static List<Yaml> documents(String file, String text) {
        var reader = new YamlReader(file, 0, new Aliased());
        return notEmpty(reader.asJson(text).orElseGet(() -> reader.asYaml(text)))
                .toList();
    }

    /** What a pure function finds in the {@link #documents}, in order. A long text is read in parts, on all cores. */
    public static <T> List<T> flatMap(String file, String text, Function<Yaml, List<T>> read) {
        return flatMapParts(file, text, read).orElseGet(() -> flatMap(documents(file, text).stream(), read));
    }

    /** Empty after a fault too: only a reading from the top tells which one comes first. */
    private static <T> Optional<List<T>> flatMapParts(String file, String text, Function<Yaml, List<T>> read) {
        List<YamlParts.Part> parts = YamlParts.of(text, PART_LENGTH);
        if (parts.size() < 2) {
            return Optional.empty();
        }
        var aliased = new Aliased();
        try {
            return Optional.of(flatMap(
                    parts.parallelStream(),
                    part -> flatMap(
                            notEmpty(new YamlReader(file, part.linesAbove(), aliased).asYaml(part.text())), read)));
        } catch (BadInput fault) {
            return Optional.empty();
        }
    }

    private static <S, T> List<T> flatMap(Stream<S> sources, Function<S, List<T>> read) {
        return sources.map(read).flatMap(List::stream).toList();
    }

    private static Stream<Yaml> notEmpty(List<Yaml> documents) {
        return documents.stream().filter(document -> !(document instanceof Yaml.Scalar scalar && scalar.isNull()));
    }

    /** The only document of the text. */
    public static Yaml document(String file, String text) {
        List<Yaml> documents = documents(file, text);
        if (documents.isEmpty()) {
            throw new BadInput(file, 0, "is empty");
        }
        if (documents.size() > 1) {
            throw new BadInput(file, documents.get(1).line(), "a second document starts here, and only one is allowed");
        }
        return documents.get(0);
    }

    /** JSON has its own parser: it may be indented with tabs, and several values may follow each other. */
    private Optional<List<Yaml>> asJson(String text) {
        int first =
                text.chars().filter(c -> !Character.isWhitespace(c)).findFirst().orElse(0);
        if (first != '{' && first != '[') {
            return Optional.empty();
        }
        try (JsonParser parser = new JsonFactory().createParser(text)) {
            List<Yaml> documents = new ArrayList<>();
            while (parser.nextToken() != null) {
                documents.add(jsonValue(parser, 0));
            }
            return Optional.of(documents);
        } catch (IOException notJson) {
            return Optional.empty();
        }
    }

    private Yaml jsonValue(JsonParser parser, int depth) throws IOException {
        int line = parser.currentTokenLocation().getLineNr();
        checkDepth(depth, line);
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            List<Yaml> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(jsonValue(parser, depth + 1));
            }
            return new Yaml.Sequence(line, items);
        }
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            Map<String, Yaml.Entry> entries = new LinkedHashMap<>();
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                String key = parser.currentName();
                int keyLine = parser.currentTokenLocation().getLineNr();
                parser.nextToken();
                put(entries, key, new Yaml.Entry(keyLine, jsonValue(parser, depth + 1)));
            }
            return new Yaml.Mapping(line, entries);
        }
        return new Yaml.Scalar(line, parser.getText(), parser.currentToken() != JsonToken.VALUE_STRING);
    }

    private List<Yaml> asYaml(String text) {
        var settings = LoadSettings.builder()
                .setCodePointLimit(Integer.MAX_VALUE)
                .setBufferSize(Math.min(text.length() + 2, 1 << 16))
                .build();
        try {
            List<Yaml> documents = new ArrayList<>();
            Iterator<Event> events = new Parse(settings)
                    .parseString(OddSpaces.withoutPartingTabs(text, settings))
                    .iterator();
            while (events.hasNext()) {
                if (events.next().getEventId() == Event.ID.DocumentStart) {
                    anchors.clear();
                    documents.add(value(events.next(), events, 0));
                }
            }
            return documents;
        } catch (MarkedYamlEngineException e) {
            int line = e.getProblemMark().map(mark -> mark.getLine() + 1).orElse(0);
            throw new BadInput(file, line, "is not valid YAML: " + e.getProblem() + OddSpaces.hint(text));
        } catch (YamlEngineException e) {
            throw new BadInput(file, 0, "is not valid YAML: " + e.getMessage());
        }
    }

    private Yaml value(Event event, Iterator<Event> events, int depth) {
        int line = linesAbove + event.getStartMark().orElseThrow().getLine() + 1;
        if (event instanceof AliasEvent alias) {
            return aliased(alias.getAlias().getValue(), line, depth);
        }
        checkDepth(depth, line);
        long valuesBefore = values++;
        long charactersBefore = characters;
        int deepestBefore = deepest;
        deepest = depth;
        Yaml value = switch (event.getEventId()) {
            case Scalar -> scalar((ScalarEvent) event, line);
            case SequenceStart -> sequence(events, line, depth);
            default -> mapping(events, line, depth);
        };
        Optional<Anchor> anchor = ((NodeEvent) event).getAnchor();
        if (anchor.isPresent()) {
            anchors.put(
                    anchor.get().getValue(),
                    new Anchored(value, values - valuesBefore, characters - charactersBefore, deepest - depth));
        }
        deepest = Math.max(deepest, deepestBefore);
        return value;
    }

    private Yaml scalar(ScalarEvent event, int line) {
        characters += event.getValue().length();
        String tag = event.getTag().orElse("");
        if (tag.startsWith("!") && tag.length() > 1) {
            throw new BadInput(file, line, "the tag " + tag + " has no meaning here. Quote the value if it is text.");
        }
        return new Yaml.Scalar(
                line,
                texts.computeIfAbsent(event.getValue(), Function.identity()),
                event.isPlain() && !tag.endsWith(":str"));
    }

    private Yaml aliased(String name, int line, int depth) {
        Anchored anchored = anchors.get(name);
        if (anchored == null) {
            throw new BadInput(file, line, "the alias *" + name + " has no anchor above it");
        }
        values += anchored.values();
        characters += anchored.characters();
        if (aliased.values().addAndGet(anchored.values()) > MOST_ALIASED_VALUES
                || aliased.characters().addAndGet(anchored.characters()) > MOST_ALIASED_CHARACTERS) {
            throw new BadInput(
                    file, line, "aliases expand past the limit of " + MOST_ALIASED_VALUES + " values or 64 MiB");
        }
        deepest = Math.max(deepest, depth + anchored.height());
        checkDepth(deepest, line);
        return anchored.value();
    }

    private Yaml sequence(Iterator<Event> events, int line, int depth) {
        List<Yaml> items = new ArrayList<>();
        for (Event next = events.next(); next.getEventId() != Event.ID.SequenceEnd; next = events.next()) {
            items.add(value(next, events, depth + 1));
        }
        return new Yaml.Sequence(line, items);
    }

    private Yaml mapping(Iterator<Event> events, int line, int depth) {
        Map<String, Yaml.Entry> entries = new LinkedHashMap<>();
        List<Yaml> merged = new ArrayList<>(0);
        for (Event next = events.next(); next.getEventId() != Event.ID.MappingEnd; next = events.next()) {
            Yaml written = value(next, events, depth + 1);
            if (!(written instanceof Yaml.Scalar key)) {
                throw new BadInput(file, written.line(), "a key must be text. Quote a value that starts with { or [.");
            }
            OddSpaces.refuseAround(file, key.line(), key.plain() ? key.text() : "");
            Yaml value = value(events.next(), events, depth + 1);
            if (key.plain() && key.text().equals("<<")) {
                merged.addAll(value instanceof Yaml.Sequence several ? several.items() : List.of(value));
            } else {
                put(entries, key.text(), new Yaml.Entry(key.line(), value));
            }
        }
        for (Yaml source : merged) {
            if (!(source instanceof Yaml.Mapping defaults)) {
                throw new BadInput(file, source.line(), "<< can merge only mappings");
            }
            defaults.entries().forEach(entries::putIfAbsent);
        }
        return new Yaml.Mapping(line, entries);
    }

    private void put(Map<String, Yaml.Entry> entries, String key, Yaml.Entry entry) {
        Yaml.Entry first = entries.putIfAbsent(key, entry);
        if (first != null) {
            throw new BadInput(
                    file,
                    entry.line(),
                    "duplicate key " + key + ", first given on line " + first.line() + ". Keep one.");
        }
    }

    private void checkDepth(int depth, int line) {
        if (depth > MOST_DEPTH) {
            throw new BadInput(file, line, "is nested deeper than the limit of " + MOST_DEPTH + " levels");
        }
    }
}
