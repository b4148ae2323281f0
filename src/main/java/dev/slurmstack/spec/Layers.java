package dev.slurmstack.spec;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Yaml;
import dev.slurmstack.data.YamlReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads a stack file over the one that it extends, and so on down. */
final class Layers {
    static final String EXTENDS = "extends";
    static final int MOST_FILES = 16;

    private final Path top;
    private final FileSource source;
    private final Places places;
    private final Inclusions inclusions;

    Layers(Path top, FileSource source, Places places) {
        this.top = top;
        this.source = source;
        this.places = places;
        inclusions = new Inclusions(top, source, places);
    }

    /** The keys of all the files as one. */
    Yaml keys(String text) {
        return layer(List.of(top), YamlReader.document(source.name(top), text));
    }

    /** @param chain from the stack's own file to this one */
    private Yaml layer(List<Path> chain, Yaml document) {
        if (!(document instanceof Yaml.Mapping written)) {
            return document;
        }
        Map<String, Yaml.Entry> entries = new LinkedHashMap<>(
                inclusions.resolved(chain.get(chain.size() - 1), written).entries());
        Optional<Yaml.Entry> named =
                Optional.ofNullable(entries.remove(EXTENDS)).filter(entry -> !Binder.isNull(entry.value()));
        var own = new Yaml.Mapping(written.line(), entries);
        return named.isEmpty()
                ? own
                : merged(base(chain, named.get()), own, name -> Field.find(StackSpec.class, name), "", false);
    }

    private Yaml.Mapping base(List<Path> chain, Yaml.Entry named) {
        if (!(named.value() instanceof Yaml.Scalar written)) {
            throw places.refusal(named.line(), EXTENDS, "takes the path of one file. That file may extend another.");
        }
        Path file = inclusions.beside(chain.get(chain.size() - 1), written, EXTENDS);
        List<Path> longer = Stream.concat(chain.stream(), Stream.of(file)).toList();
        if (chain.stream().anyMatch(seen -> Inclusions.absolute(seen).equals(Inclusions.absolute(file)))) {
            throw places.refusal(
                    named.line(),
                    EXTENDS,
                    "makes a cycle: " + longer.stream().map(source::name).collect(joining(" extends ")) + ".");
        } else if (longer.size() > MOST_FILES) {
            throw places.refusal(
                    named.line(), EXTENDS, "makes a chain of more than " + MOST_FILES + " files, which is the limit.");
        }
        String text = inclusions.read(file, named.line(), EXTENDS, StackFile.MOST_BYTES);
        Yaml document = YamlReader.document(source.name(file), text).below(places.add(source.name(file), text));
        if (layer(longer, document) instanceof Yaml.Mapping keys) {
            return keys;
        }
        throw places.refusal(named.line(), EXTENDS, source.name(file) + " holds no keys, so it is no stack file.");
    }

    /** @param raw whether these are values for Helm, to which a null means something of its own */
    private Yaml.Mapping merged(
            Yaml.Mapping base, Yaml.Mapping own, Function<String, Optional<Field>> fields, String path, boolean raw) {
        Map<String, Yaml.Entry> entries = new LinkedHashMap<>(base.entries());
        own.entries().forEach((name, entry) -> {
            Optional<Field> field = fields.apply(name);
            Optional<Yaml> old = Optional.ofNullable(entries.get(name)).map(Yaml.Entry::value);
            String key = Mistakes.child(path, name);
            if (entry.value() instanceof Yaml.Mapping more) {
                Yaml.Mapping under = old.orElse(Binder.EMPTY) instanceof Yaml.Mapping found ? found : Binder.EMPTY;
                boolean rawInside = raw
                        || field.filter(known -> known.held() == ObjectNode.class)
                                .isPresent();
                entries.put(
                        name,
                        new Yaml.Entry(
                                entry.line(),
                                merged(
                                        under,
                                        more,
                                        child -> field.flatMap(known -> known.child(child)),
                                        key,
                                        rawInside)));
            } else if (!raw && removes(entry, old, key) && (field.isPresent() || old.isPresent())) {
                requireThere(name, entry, base, key, field, own);
                entries.remove(name);
            } else {
                entries.put(name, entry);
            }
        });
        return new Yaml.Mapping(own.line(), entries);
    }

    /** A blank is null to YAML, but is also what is left when the lines under a key are commented out. */
    private boolean removes(Yaml.Entry entry, Optional<Yaml> old, String key) {
        boolean blank = entry.value() instanceof Yaml.Scalar scalar
                && scalar.isNull()
                && scalar.text().isEmpty();
        if (blank && old.filter(Yaml.Mapping.class::isInstance).isPresent()) {
            throw places.refusal(
                    entry.line(),
                    key,
                    "is blank. Write null to remove what "
                            + places.fileOf(old.get().line()) + " has there, or {} to keep it.");
        }
        return Binder.isNull(entry.value()) && (!blank || old.isPresent());
    }

    /** A misspelt name would leave a pool that was meant to go. */
    private void requireThere(
            String name, Yaml.Entry entry, Yaml.Mapping base, String key, Optional<Field> field, Yaml.Mapping own) {
        if (!base.entries().containsKey(name)
                && field.filter(known -> known.type() instanceof Class<?> && Binder.isSection(known.type()))
                        .isPresent()) {
            Suggest.nearest(name, base.entries().keySet())
                    .filter(meant -> !own.entries().containsKey(meant))
                    .ifPresent(meant -> {
                        throw places.refusal(
                                entry.line(), key, "is not there to be removed. Did you mean " + meant + "?");
                    });
        }
    }
}
