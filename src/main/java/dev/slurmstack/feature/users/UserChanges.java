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
        Pair.of(before.users(), after.users())
                .filter(pair -> pair.before().isPresent() && pair.after().isPresent())
                .forEach(pair -> {
                    UserSpec earlier = pair.before().get();
                    changes.ifChanged(
                            Effect.HARMLESS,
                            "users." + pair.name() + ".account",
                            earlier.account(),
                            pair.either().account(),
                            "It holds for new jobs. The user leaves the earlier account once its jobs have ended, and their history stays.");
                    changes.ifChanged(
                            Effect.HARMLESS,
                            "users." + pair.name() + ".accounts",
                            earlier.accounts(),
                            pair.either().accounts(),
                            "The user joins an account at once, and leaves one when their jobs in it have ended.");
                });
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
