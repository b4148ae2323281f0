package dev.slurmstack.declare;

import dev.slurmstack.data.Late;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * All that has been declared, in an order in which each resource follows those that it needs.
 *
 * @param exports what one component offers to others and to the program, by name
 * @param secrets the secrets that are computed from other values, by the names of their marks
 */
public record Declarations(
        Map<String, Declared> resources, Map<String, String> exports, Map<String, Computed> secrets) {
    /** A mark whose name starts so stands for a secret of Pulumi's config. */
    public static final String FROM_CONFIG = "config ";

    /** One that starts so stands for the digest of an output of the caller's. A secret has none. */
    public static final String DIGEST_OF = "digest of ";

    public record Computed(List<String> from, Function<List<String>, String> function) {}

    public Declarations() {
        this(new LinkedHashMap<>(), new TreeMap<>(), new HashMap<>());
    }

    public Stream<Declared> stream() {
        return resources.values().stream();
    }

    /** The names of the outputs and arguments that a text is made from. */
    public Stream<String> sources(String text) {
        return Late.namesIn(text).stream()
                .flatMap(name -> secrets.containsKey(name)
                        ? sources(String.join("", secrets.get(name).from()))
                        : Stream.of(name));
    }

    /** The keys of the resources that a text waits for. */
    public List<String> dependencies(String text) {
        return sources(text)
                .filter(name -> name.contains(Declared.OUTPUT))
                .map(name -> name.substring(0, name.lastIndexOf(Declared.OUTPUT)))
                .distinct()
                .toList();
    }

    public List<String> configKeys() {
        return stream()
                .flatMap(resource -> sources(resource.inputs().toString()))
                .filter(name -> name.startsWith(FROM_CONFIG))
                .map(name -> name.substring(FROM_CONFIG.length()))
                .distinct()
                .toList();
    }
}
