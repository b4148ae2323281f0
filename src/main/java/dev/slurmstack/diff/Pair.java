package dev.slurmstack.diff;

import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The two versions of one named thing, of which either may be missing. */
public record Pair<T>(String name, Optional<T> before, Optional<T> after) {
    /** In the order of their names. */
    public static <T> Stream<Pair<T>> of(Map<String, T> before, Map<String, T> after) {
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .sorted()
                .map(name ->
                        new Pair<>(name, Optional.ofNullable(before.get(name)), Optional.ofNullable(after.get(name))));
    }

    static <T> Map<String, T> index(Stream<T> items, Function<T, String> name) {
        return items.collect(Collectors.toMap(name, item -> item, (first, second) -> second));
    }

    public boolean differs() {
        return !before.equals(after);
    }

    public T either() {
        return after.or(() -> before).orElseThrow();
    }
}
