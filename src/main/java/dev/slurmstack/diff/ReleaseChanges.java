package dev.slurmstack.diff;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.spec.StackSpec;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Changes to a release as a whole, and those whose objects cannot be seen. */
record ReleaseChanges(Side before, Side after, Changes changes) {
    private static final String UNSEEN = "Its chart could not be rendered whole, so its objects were not compared. ";

    void find() {
        Pair.of(before.releases(), after.releases()).filter(Pair::differs).forEach(this::release);
    }

    private void release(Pair<ObjectNode> pair) {
        String name = pair.name();
        String ref = "Release/" + name;
        boolean seen = Stream.of(before, after)
                .allMatch(side -> !side.releases().containsKey(name)
                        || side.model().releases().stream()
                                .anyMatch(release -> release.ref().equals(ref)));
        Fields raw = Fields.differing(rawValues(before, name), rawValues(after, name));
        if (pair.before().isPresent() && pair.after().isPresent()) {
            var edit = new Edit(ref, pair.before().get(), pair.either(), changes);
            // These show in what it renders.
            edit.skip(List.of(
                    "chart",
                    "version",
                    "repositoryOpts",
                    "namespace",
                    "createNamespace",
                    "values",
                    "postrender",
                    "description"));
            edit.finish();
        }
        if (pair.before().isEmpty()) {
            changes.add(Effect.HARMLESS, ref, "is added", "Nothing that runs is touched.");
        } else if (pair.after().isEmpty()) {
            changes.add(
                    seen ? Effect.HARMLESS : Effect.LOSES_DATA,
                    ref,
                    "is removed",
                    seen ? "Helm deletes its objects." : UNSEEN + "Helm deletes any claims that it has.");
        } else if (!seen
                && !pair.before().get().path("namespace").equals(pair.either().path("namespace"))) {
            changes.add(
                    Effect.LOSES_DATA,
                    ref,
                    "moves to another namespace",
                    UNSEEN + "It is installed anew, and Helm deletes any claims that it has.");
        } else if (!seen) {
            changes.add(
                    Effect.RESTARTS_DAEMONS,
                    ref,
                    "has another chart or other values",
                    UNSEEN + "Its pods may restart.");
        } else if (after.profiled().contains(name) && !raw.isEmpty()) {
            changes.add(
                    Effect.RESTARTS_DAEMONS,
                    ref,
                    raw.toString(),
                    "Our profile of the chart does not know every raw value, so its pods may restart. With --charts the answer is exact.");
        }
    }

    /** What the user hands to a chart past our own keys. A Slurm pod's values show in its custom resource. */
    private static JsonNode rawValues(Side side, String release) {
        StackSpec spec = side.spec();
        if (!StackSpec.OWN_RELEASES.contains(release)) {
            return side.releases().getOrDefault(release, obj()).path("values");
        }
        ObjectNode ofPods = release.equals("slurm-operator")
                ? obj(
                        "operator",
                        spec.operator().values(),
                        "webhook",
                        spec.webhook().values())
                : obj();
        return ofPods.setAll(obj("values", Optional.ofNullable(spec.values().get(release))));
    }
}
