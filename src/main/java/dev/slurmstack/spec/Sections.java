package dev.slurmstack.spec;

import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** The keys of every feature, as one stack file has them. */
public record Sections(List<Record> keys) {
    private static final List<Section> ALL = ServiceLoader.load(Section.class, Section.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .toList();

    /** The features that play a part, such as that of explaining changes. */
    public static <T> Stream<T> all(Class<T> part) {
        return ALL.stream().filter(part::isInstance).map(part::cast);
    }
}
