package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.spec.StackSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** Local users. Their table is a ConfigMap that pods follow as it changes, so a new user restarts no worker. */
final class UsersPlan {
    private static final String TABLE = "slurm-users";
    private static final String FOLDER = "/opt/slurmstack/users";
    private static final String SSSD_SECRET = "slurm-sssd";

    private UsersPlan() {}

    static Extras extras(Site site, boolean login) {
        if (site.spec().users().isEmpty()) {
            return Extras.NONE;
        }
        return Extras.mounted("users", obj("configMap", obj("name", TABLE)), obj("mountPath", FOLDER, "readOnly", true))
                .plus(Extras.step(
                        "10-users.sh", Scripts.with(Map.of("MAKE_HOMES", Boolean.toString(login)), "sync-users.sh")));
    }

    static List<Part> parts(Site site) {
        List<Part> parts = new ArrayList<>();
        if (!site.spec().users().isEmpty()) {
            Map<String, String> files = table(site.spec());
            files.put("digest", digest(site.spec()).orElseThrow());
            parts.add(new Part.Manifest("users", KubeObject.configMap(site.namespace(), TABLE, files)));
        }
        sssd(site).flatMap(secret -> secret.part("sssd", site.namespace())).ifPresent(parts::add);
        return parts;
    }

    static Optional<SecretUse> sssd(Site site) {
        return site.spec().sssd().map(sssd -> SecretUse.of(sssd.secret(), sssd.conf(), SSSD_SECRET, "sssd.conf"));
    }

    /** The chart's values for the login set. */
    static ObjectNode sshd(Site site) {
        return obj(
                "extraSshdConfig",
                Json.when(
                        !site.spec().users().isEmpty(),
                        "AuthorizedKeysFile .ssh/authorized_keys /etc/ssh/authorized_keys.d/%u\n"
                                + (site.spec().sssd().isEmpty()
                                        ? "PasswordAuthentication no\nKbdInteractiveAuthentication no\n"
                                        : "")));
    }

    private static Map<String, String> table(StackSpec spec) {
        Map<String, String> files = new TreeMap<>();
        BiConsumer<String, String> line = (file, text) -> files.merge(file, text + "\n", String::concat);
        spec.groups()
                .forEach((group, gid) -> line.accept(
                        "group",
                        group + ":x:" + gid + ":"
                                + spec.users().keySet().stream()
                                        .filter(name ->
                                                spec.users().get(name).groups().contains(group))
                                        .collect(joining(","))));
        spec.users().forEach((name, user) -> {
            line.accept(
                    "passwd",
                    name + ":x:" + user.uid() + ":" + user.uid() + "::"
                            + spec.homeOf(name).orElseThrow() + ":/bin/bash");
            line.accept("group", name + ":x:" + user.uid() + ":");
            line.accept("shadow", name + ":*:::::::");
            user.sshKeys().forEach(key -> line.accept("keys." + name, key.strip()));
            // With accounting, the database gives each user's jobs their account.
            user.account()
                    .filter(account -> spec.accounting().isEmpty())
                    .ifPresent(account -> line.accept(
                            "profile",
                            "if [ \"$(id -u)\" = " + user.uid() + " ]; then export SBATCH_ACCOUNT=" + account
                                    + " SALLOC_ACCOUNT=" + account + " SLURM_ACCOUNT=" + account + "; fi"));
        });
        return files;
    }

    /** A pod writes it down once it has applied the table, and the gate waits for that. */
    static Optional<String> digest(StackSpec spec) {
        return spec.users().isEmpty() ? Optional.empty() : Optional.of(Json.digest(obj("table", table(spec))));
    }
}
