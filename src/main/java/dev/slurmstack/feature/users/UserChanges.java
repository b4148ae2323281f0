package dev.slurmstack.feature.users;

import dev.slurmstack.diff.Change;
import dev.slurmstack.diff.Changes;
import dev.slurmstack.diff.Effect;
import dev.slurmstack.diff.Pair;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Changes to users and groups. Files are owned by number, so a number that moves takes them from their owner. */
record UserChanges(UsersFeature.Keys before, UsersFeature.Keys after, Changes changes) {
    void find() {
        before.users().keySet().stream()
                .filter(after.users()::containsKey)
                .forEach(
                        name -> changes.ifChanged(
                                Effect.HARMLESS,
                                "users." + name + ".account",
                                before.users().get(name).account(),
                                after.users().get(name).account(),
                                "It holds for new jobs. The user leaves the earlier account once its jobs have ended, and their history stays."));
        Map<String, Integer> old = ids(before);
        Pair.of(old, ids(after)).filter(Pair::differs).forEach(pair -> {
            Optional<String> owner = old.keySet().stream()
                    .filter(name -> pair.after().equals(Optional.of(old.get(name))))
                    .findFirst();
            if (pair.after().isEmpty()) {
                changes.add(
                        Effect.HARMLESS,
                        pair.name(),
                        "is removed",
                        "Its files stay, with the id " + pair.either() + ".");
            } else if (pair.before().isPresent()) {
                changes.add(
                        Effect.LOSES_DATA,
                        pair.name(),
                        "id " + Change.fromTo(pair.before().get(), pair.either()),
                        "Its files stay with the old id, out of its reach until you change their owner.");
            } else if (owner.isPresent()) {
                changes.add(
                        Effect.LOSES_DATA,
                        pair.name(),
                        "takes the id of " + owner.get(),
                        "Every file with that id passes to it.");
            } else {
                changes.add(
                        Effect.HARMLESS,
                        pair.name(),
                        "is added",
                        "The pods follow their table of users as it changes.");
            }
        });
    }

    private static Map<String, Integer> ids(UsersFeature.Keys spec) {
        Map<String, Integer> ids = new TreeMap<>();
        spec.users().forEach((name, user) -> ids.put("users." + name, user.uid()));
        spec.groups().forEach((name, gid) -> ids.put("groups." + name, gid));
        return ids;
    }
}
