package dev.slurmstack.plan;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The parts of one component, in stages. Each stage is created after those before it, and destroyed before them.
 *
 * @param guarded the names of the parts that Pulumi must refuse to delete
 */
public record Bundle(List<List<Part>> stages, Set<String> guarded) {
    public static final Bundle EMPTY = new Bundle(List.of(), Set.of());

    Bundle then(Part... parts) {
        return then(List.of(parts));
    }

    Bundle then(List<? extends Part> parts) {
        return parts.isEmpty()
                ? this
                : new Bundle(
                        Stream.concat(stages.stream(), Stream.of(List.<Part>copyOf(parts)))
                                .toList(),
                        guarded);
    }

    Bundle guarding(boolean protect, String... names) {
        return protect ? new Bundle(stages, Set.of(names)) : this;
    }

    public List<Part> parts() {
        return stages.stream().flatMap(List::stream).toList();
    }

    public boolean isEmpty() {
        return stages.isEmpty();
    }
}
