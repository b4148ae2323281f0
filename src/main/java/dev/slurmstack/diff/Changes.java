package dev.slurmstack.diff;

import dev.slurmstack.data.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gathers the changes between two versions of a stack. */
final class Changes {
    private final List<Change> found = new ArrayList<>();

    private Changes() {}

    /** The worst first. */
    static List<Change> between(Optional<Side> before, Optional<Side> after) {
        var changes = new Changes();
        if (before.isEmpty()) {
            changes.add(Effect.HARMLESS, "stack", "is new", "Everything is created.");
        } else if (after.isEmpty()) {
            changes.add(
                    Effect.LOSES_DATA,
                    "stack",
                    "is removed",
                    "Destroying it ends its jobs, and deletes all that it created. Until then it runs, and is billed.");
        } else {
            changes.compare(before.get(), after.get());
        }
        return changes.found.stream()
                .distinct()
                .sorted(Comparator.comparing(Change::effect).reversed())
                .toList();
    }

    private void compare(Side before, Side after) {
        var cluster = new ClusterChanges(before, after, this);
        cluster.findMove();
        // Nothing of a stack that moves is changed in place.
        if (found.isEmpty()) {
            cluster.findSettings();
            new PoolChanges(before, after, this).find();
            new DataChanges(before, after, this).find();
            new ConflictChanges(before, after, this).find();
            new UserChanges(before.spec(), after.spec(), this).find();
            new SlurmChanges(before, after, this).find();
            new ReleaseChanges(before, after, this).find();
            new ObjectChanges(before, after, this).find();
        }
    }

    void add(Effect effect, String object, String what, String reason) {
        found.add(new Change(effect, object, what, reason));
    }

    void add(Change change) {
        found.add(change);
    }

    /** Adds a change if the two values differ. */
    void ifChanged(Effect effect, String object, Object before, Object after, String reason) {
        if (!before.equals(after)) {
            add(effect, object, Change.fromTo(shown(before), shown(after)), reason);
        }
    }

    static String shown(Object value) {
        if (value instanceof Optional<?> optional) {
            return optional.map(Changes::shown).orElse("none");
        } else if (value instanceof Map<?, ?> map) {
            return shown(map.entrySet());
        } else if (value instanceof Collection<?> items) {
            return items.isEmpty() ? "none" : Words.some(items);
        }
        return value.toString();
    }
}
