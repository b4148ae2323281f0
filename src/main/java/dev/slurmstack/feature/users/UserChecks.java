package dev.slurmstack.feature.users;

import dev.slurmstack.spec.Mistakes;
import dev.slurmstack.spec.StackSpec;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Checks on users and groups. */
record UserChecks(StackSpec spec, UsersFeature.Keys keys, Mistakes mistakes) {
    private static final Set<String> IN_THE_IMAGES = Set.of(
            "root",
            "slurm",
            "nobody",
            "nogroup",
            "daemon",
            "bin",
            "sys",
            "adm",
            "sshd",
            "sssd",
            "users",
            "staff",
            "sudo",
            "operator");

    /** A ConfigMap holds 1 MiB. A user takes about 100 bytes and four times the name, beside the keys. */
    private static final int MOST_BYTES = 1_000_000;

    void checkUsers() {
        long bytes = keys.users().entrySet().stream()
                .mapToLong(user -> 100L
                        + (4L + user.getValue().groups().size()) * user.getKey().length()
                        + user.getValue().sshKeys().stream()
                                .mapToInt(key -> key.length() + 1)
                                .sum())
                .sum();
        mistakes.addIf(
                bytes > MOST_BYTES,
                "users",
                "take " + bytes / 1000
                        + " kB with their keys, and Kubernetes stores 1000 kB in one object. Use ed25519 keys, which are short, or `sssd`.");
        Map<Integer, String> owners = new HashMap<>();
        BiConsumer<String, Integer> claim = (path, id) -> Optional.ofNullable(owners.putIfAbsent(id, path))
                .ifPresent(first -> mistakes.add(path, id + " is also the id in " + first + ". Choose another."));
        keys.groups().forEach((name, gid) -> {
            mistakes.addIf(
                    IN_THE_IMAGES.contains(name) || keys.users().containsKey(name),
                    "groups." + name,
                    "the images or a user already have a group of this name. Choose another.");
            claim.accept("groups." + name, gid);
        });
        keys.users().forEach((name, user) -> {
            String path = "users." + name;
            mistakes.addIf(
                    IN_THE_IMAGES.contains(name),
                    path,
                    "the images already have a user or group of this name. Choose another.");
            claim.accept(path + ".uid", user.uid());
            user.groups()
                    .forEach(group -> mistakes.addIf(
                            !keys.groups().containsKey(group) && mistakes.isWhole("groups"),
                            path + ".groups",
                            "the group " + group + " has no id. Add it under `groups`, as `" + group + ": 3000`."));
            mistakes.addIf(
                    UsersFeature.homeOf(spec, name).isEmpty()
                            && Stream.of("storage", "login", "pools").allMatch(mistakes::isWhole),
                    path,
                    "has no home that login and workers share. Add `storage`, mount one of `existingDataClaims` on all of them, or set `home`.");
        });
    }
}
