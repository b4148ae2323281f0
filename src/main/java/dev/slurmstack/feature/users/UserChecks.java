package dev.slurmstack.feature.users;

import dev.slurmstack.spec.AdditionsSpec;
import dev.slurmstack.spec.DataSpec;
import dev.slurmstack.spec.Mistakes;
import dev.slurmstack.spec.PoolSpec;
import dev.slurmstack.spec.StackSpec;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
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

    /** The other users and groups of every Ubuntu. Each user of ours gets a group of the same name. */
    private static final Set<String> UBUNTUS_GROUPS = Set.of(
            "tty disk lp mail news uucp man proxy kmem dialout fax voice cdrom floppy tape audio dip www-data backup list irc src shadow utmp video sasl plugdev games _ssh"
                    .split(" "));

    private static final Set<String> UBUNTUS_USERS = Set.of("sync", "_apt");

    /** What the packages in the images may add. */
    private static final Pattern OF_PACKAGES =
            Pattern.compile("messagebus|rdma|input|kvm|render|sgx|clock|crontab|netdev|polkitd|munge|systemd-.*");

    private static final int NOBODY = 65534;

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
            checkAgainstImages("groups." + name, name, UBUNTUS_GROUPS.contains(name), gid);
        });
        keys.users().forEach((name, user) -> {
            String path = "users." + name;
            mistakes.addIf(
                    IN_THE_IMAGES.contains(name),
                    path,
                    "the images already have a user or group of this name. Choose another.");
            claim.accept(path + ".uid", user.uid());
            checkAgainstImages(path, name, UBUNTUS_GROUPS.contains(name) || UBUNTUS_USERS.contains(name), user.uid());
            checkKeys(path, user);
            user.home().ifPresent(home -> checkHome(path + ".home", home));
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

    private void checkAgainstImages(String path, String name, boolean ubuntus, int id) {
        String consequence = ", so the step that adds users fails, and neither login nor any worker starts.";
        if (ubuntus || OF_PACKAGES.matcher(name).matches()) {
            mistakes.flag(
                    path,
                    ubuntus && spec.runsStockImages(),
                    "takes the name " + name + ", which the stock images " + (ubuntus ? "have" : "may have")
                            + consequence,
                    "Choose another name.");
        }
        if (id == NOBODY) {
            mistakes.flag(
                    path,
                    true,
                    "takes the id " + NOBODY + ", which is that of nobody" + consequence,
                    "Choose another id.");
        }
    }

    private void checkKeys(String path, UserSpec user) {
        for (int i = 0; i < user.sshKeys().size(); i++) {
            String key = path + ".sshKeys[" + i + "]";
            SshKey.fault(user.sshKeys().get(i))
                    .ifPresent(fault -> mistakes.flag(
                            key,
                            true,
                            fault + ", so sshd skips it.",
                            "Paste the whole line of a .pub file, or write {file: PATH}."));
        }
    }

    private void checkHome(String path, String home) {
        boolean shared = isMounted(home, spec.login().data(), spec.login().additions())
                && spec.pools().values().stream()
                        .filter(PoolSpec::isWorker)
                        .allMatch(pool -> isMounted(home, pool.data(), pool.additions()));
        if (!shared) {
            mistakes.advise(
                    path,
                    "is " + home
                            + ", which is on no writable mount that login and every worker have. Its files go with the pod, and jobs do not see them.",
                    "Choose a folder on shared storage.");
        }
    }

    private boolean isMounted(String home, DataSpec data, AdditionsSpec additions) {
        return Stream.concat(
                        Stream.concat(spec.sharedClaims().stream(), data.existingDataClaims().stream())
                                .filter(claim -> !claim.readOnly())
                                .map(DataSpec.Claim::mountPath),
                        additions.volumeMounts().stream()
                                .map(mount -> mount.path("mountPath").asText()))
                .anyMatch(mount -> (home + "/").startsWith(mount.replaceFirst("/?$", "/")));
    }
}
