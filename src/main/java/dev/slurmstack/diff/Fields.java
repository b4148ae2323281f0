package dev.slurmstack.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Words;
import java.util.List;
import java.util.stream.Stream;

/** The dotted paths at which two objects differ. They are shown in place of values, which may be secret. */
record Fields(List<String> paths) {
    static Fields differing(JsonNode before, JsonNode after) {
        return new Fields(walk("", before, after).toList());
    }

    private static Stream<String> walk(String path, JsonNode before, JsonNode after) {
        if (before.equals(after)) {
            return Stream.empty();
        }
        if (Stream.of(before, after).anyMatch(node -> !node.isObject() && !node.isMissingNode())) {
            return Stream.of(path);
        }
        return Pair.of(Json.sorted(before), Json.sorted(after))
                .map(Pair::name)
                .flatMap(key -> walk(path.isEmpty() ? key : path + "." + key, before.path(key), after.path(key)));
    }

    Fields under(List<String> roots) {
        return new Fields(paths.stream()
                .filter(path -> roots.stream().anyMatch(root -> path.equals(root) || path.startsWith(root + ".")))
                .toList());
    }

    Fields without(Fields others) {
        return new Fields(
                paths.stream().filter(path -> !others.paths.contains(path)).toList());
    }

    boolean isEmpty() {
        return paths.isEmpty();
    }

    @Override
    public String toString() {
        return "changes in " + Words.some(paths);
    }
}
