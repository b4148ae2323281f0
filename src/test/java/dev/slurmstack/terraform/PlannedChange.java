package dev.slurmstack.terraform;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a plan would do to one resource. Values that it does not know yet are no differences. */
record PlannedChange(String address, List<String> actions, List<Difference> differences) {
    record Difference(String path, String before, String after) {}

    static PlannedChange of(JsonNode resource) {
        JsonNode change = resource.path("change");
        Map<String, String> before = References.leaves(change.path("before"));
        Map<String, String> after = References.leaves(change.path("after"));
        List<String> unknown = References.leaves(change.path("after_unknown")).entrySet().stream()
                .filter(leaf -> leaf.getValue().equals("true"))
                .map(Map.Entry::getKey)
                .toList();
        return new PlannedChange(
                resource.path("address").asText(),
                Json.texts(change.path("actions")),
                Stream.concat(before.keySet().stream(), after.keySet().stream())
                        .distinct()
                        .filter(path -> unknown.stream().noneMatch(outer -> isWithin(path, outer)))
                        .map(path -> new Difference(path, before.getOrDefault(path, ""), after.getOrDefault(path, "")))
                        .filter(difference -> !difference.before().equals(difference.after()))
                        .toList());
    }

    boolean shows(MotoGap gap) {
        return differences.stream().anyMatch(difference -> explains(gap, difference));
    }

    /** The provider works out {@code tags_all} itself, so no configuration can make a plan ignore it. */
    boolean isExcused() {
        return actions.equals(List.of("update"))
                && !differences.isEmpty()
                && differences.stream().allMatch(one -> MotoGap.ALL.stream().anyMatch(gap -> explains(gap, one)));
    }

    private boolean explains(MotoGap gap, Difference difference) {
        return gap.kind() == MotoGap.Kind.INPUT
                && address.startsWith(gap.type() + ".")
                && isWithin(difference.path(), gap.detail());
    }

    private static boolean isWithin(String path, String outer) {
        return path.equals(outer) || path.startsWith(outer + ".") || path.startsWith(outer + "[");
    }
}
