package dev.slurmstack.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Two versions of one resource or object. Each field that differs goes to the first class that claims it. */
public final class Edit {
    public static final String IN_PLACE = "It is updated in place.";

    private final String ref;
    private final JsonNode before;
    private final JsonNode after;
    private final Changes changes;
    private Fields left;

    Edit(String ref, JsonNode before, JsonNode after, Changes changes) {
        this.ref = ref;
        this.before = before;
        this.after = after;
        this.changes = changes;
        left = Fields.differing(before, after);
    }

    public boolean differs(String field) {
        return !Json.at(before, field).equals(Json.at(after, field));
    }

    /** The number in a field, over what it was. */
    public double ratio(String field) {
        return Json.at(after, field).asDouble() / Json.at(before, field).asDouble();
    }

    /** A line with both values, under the key of the stack file that the field comes from. */
    public void tell(String field, String key, Effect effect, String reason) {
        if (!claim(List.of(field)).isEmpty()) {
            changes.add(
                    effect,
                    key,
                    Change.fromTo(Changes.shown(Json.at(before, field)), Changes.shown(Json.at(after, field))),
                    reason);
        }
    }

    /** A line with the names of the fields alone, since their values may be secret. */
    void take(List<String> roots, Effect effect, String reason) {
        Fields taken = claim(roots);
        if (!taken.isEmpty()) {
            changes.add(effect, ref, taken.toString(), reason);
        }
    }

    /** Claims fields for a line of the caller's, and words each value that differs. */
    List<String> describe(Collection<String> roots) {
        return claim(roots).paths().stream()
                .flatMap(path -> leaves(path.replaceFirst(".*\\.", ""), Json.at(before, path), Json.at(after, path)))
                .toList();
    }

    private static Stream<String> leaves(String name, JsonNode old, JsonNode next) {
        if (old.isArray() && old.size() == next.size() && old.path(0).isObject()) {
            return IntStream.range(0, old.size())
                    .boxed()
                    .flatMap(index -> Fields.differing(old.get(index), next.get(index)).paths().stream()
                            .flatMap(path -> leaves(
                                    path.replaceFirst(".*\\.", ""),
                                    Json.at(old.get(index), path),
                                    Json.at(next.get(index), path))));
        }
        String values = Change.fromTo(Changes.shown(old), Changes.shown(next));
        boolean bulky = old.path(0).isObject() || next.path(0).isObject() || values.length() > 120;
        return Stream.of(name + " " + (bulky ? "changes" : values));
    }

    /** These change only with something that has a line of its own. */
    public void follows(String... roots) {
        Fields taken = claim(List.of(roots));
        if (!taken.isEmpty()) {
            changes.unlessTold(new Change(Effect.UNKNOWN, ref, taken.toString(), Changes.NO_CLASS));
        }
    }

    /** For a component whose inputs only describe what exists. */
    void onlyInforms() {
        Fields taken = claim(rest());
        if (!taken.isEmpty()) {
            changes.unlessTold(new Change(Effect.HARMLESS, ref, taken.toString(), "Only the policies are told."));
        }
    }

    /** For fields that the caller answers for. */
    void skip(List<String> roots) {
        claim(roots);
    }

    List<String> rest() {
        return left.paths();
    }

    void finish() {
        take(rest(), Effect.UNKNOWN, Changes.NO_CLASS);
    }

    private Fields claim(Collection<String> roots) {
        Fields taken = left.under(List.copyOf(roots));
        left = left.without(taken);
        return taken;
    }
}
