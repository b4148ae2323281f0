package dev.slurmstack.spec;

import dev.slurmstack.data.Suggest;
import dev.slurmstack.kube.Quantity;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Checks on users, accounting, TorchPass and releases. */
record FeatureChecks(StackSpec spec, Mistakes mistakes) {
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

    void run() {
        checkUsers();
        spec.sssd()
                .ifPresent(
                        sssd -> checkSecret("sssd", sssd.secret(), sssd.conf().isPresent() ? 1 : 0, "`conf`, "));
        spec.accounting().ifPresent(this::checkAccounting);
        spec.torchpass().filter(TorchPassSpec::enabled).ifPresent(this::checkTorchPass);
        spec.releases().forEach(this::checkRelease);
        spec.values()
                .keySet()
                .forEach(name -> mistakes.addIf(
                        !StackSpec.OWN_RELEASES.contains(name),
                        "values." + name,
                        "is no release of ours. " + Suggest.sentence(name, StackSpec.OWN_RELEASES)));
        mistakes.addIf(
                spec.certManager() == StackSpec.CertManager.EXISTING
                        && spec.eks().isPresent(),
                "certManager",
                "a new cluster has no cert-manager yet. Remove this.");
    }

    private void checkUsers() {
        Map<Integer, String> owners = new HashMap<>();
        BiConsumer<String, Integer> claim = (path, id) -> Optional.ofNullable(owners.putIfAbsent(id, path))
                .ifPresent(first -> mistakes.add(path, id + " is also the id in " + first + ". Choose another."));
        spec.groups().forEach((name, gid) -> {
            mistakes.addIf(
                    IN_THE_IMAGES.contains(name) || spec.users().containsKey(name),
                    "groups." + name,
                    "the images or a user already have a group of this name. Choose another.");
            claim.accept("groups." + name, gid);
        });
        spec.users().forEach((name, user) -> {
            String path = "users." + name;
            mistakes.addIf(
                    IN_THE_IMAGES.contains(name),
                    path,
                    "the images already have a user or group of this name. Choose another.");
            claim.accept(path + ".uid", user.uid());
            user.groups()
                    .forEach(group -> mistakes.addIf(
                            !spec.groups().containsKey(group) && mistakes.isWhole("groups"),
                            path + ".groups",
                            "the group " + group + " has no id. Add it under `groups`, as `" + group + ": 3000`."));
            mistakes.addIf(
                    spec.homeOf(name).isEmpty()
                            && Stream.of("storage", "login", "pools").allMatch(mistakes::isWhole),
                    path,
                    "has no home that login and workers share. Add `storage`, mount one of `existingDataClaims` on all of them, or set `home`.");
        });
    }

    private void checkSecret(String path, SecretSpec secret, int otherSources, String others) {
        long sources = otherSources
                + secret.fromConfig().stream().count()
                + secret.existingSecret().stream().count();
        mistakes.addIf(
                sources != 1 && mistakes.isWhole(path),
                path,
                "needs exactly one of " + others + "`fromConfig` and `existingSecret`.");
        mistakes.addIf(
                secret.existingSecret().isPresent()
                        && spec.existing().flatMap(ExistingSpec::namespace).isEmpty(),
                path + ".existingSecret",
                "no Secret exists in a namespace that we create. Name theirs in `existing.namespace`, or use `fromConfig`.");
    }

    private void checkAccounting(AccountingSpec accounting) {
        boolean exists = accounting.database() == AccountingSpec.Database.EXISTING;
        if (mistakes.isUnread("accounting.database")) {
            return;
        }
        mistakes.addIf(
                exists && accounting.host().isEmpty(),
                "accounting.host",
                "is required for a database that exists. Add it.");
        mistakes.addIf(
                exists && accounting.password().isEmpty(),
                "accounting.password",
                "is required for a database that exists. Add {fromConfig: KEY} or {existingSecret: NAME}.");
        Stream.of("host", "port", "password")
                .forEach(key -> mistakes.addIf(
                        !exists && mistakes.isWritten("accounting." + key),
                        "accounting." + key,
                        "is for a database that exists. Remove it, or set `database: existing`."));
        if (accounting.database() == AccountingSpec.Database.RDS) {
            mistakes.addIf(
                    spec.name().contains("--"),
                    "name",
                    "is part of the database's name, in which RDS refuses two hyphens in a row. Remove one.");
            mistakes.addIf(
                    spec.existing().isPresent(),
                    "accounting.database",
                    "RDS is created on EKS only. Use mariadb or existing.");
            mistakes.addIf(
                    accounting.size().units() < 20 * Quantity.GI,
                    "accounting.size",
                    "is less than the 20Gi that RDS needs. Raise it.");
            mistakes.addIf(
                    !accounting.user().matches("[A-Za-z][A-Za-z0-9_]{0,15}"),
                    "accounting.user",
                    "RDS refuses this name. Use at most 16 letters, digits and '_'.");
        } else {
            mistakes.addIf(
                    mistakes.isWritten("accounting.instanceClass"),
                    "accounting.instanceClass",
                    "is for RDS. Remove it, or set `database: rds`.");
        }
        mistakes.addIf(
                accounting.size().units() < Quantity.GI,
                "accounting.size",
                "is less than 1Gi. A number with no unit is bytes: add Gi.");
        accounting.password().ifPresent(password -> checkSecret("accounting.password", password, 0, ""));
    }

    private void checkTorchPass(TorchPassSpec torchpass) {
        String noDefault = " TorchPass has no public release, so there is no default.";
        mistakes.addIf(
                torchpass.spankPlugin().isEmpty(),
                "torchpass.spankPlugin",
                "is required. Add the path of its SPANK library." + noDefault);
        mistakes.addIf(
                torchpass.profile().isEmpty(),
                "torchpass.profile",
                "is required. Add the text that shells source." + noDefault);
        torchpass
                .sidecar()
                .ifPresent(sidecar -> new ShapeChecks(mistakes)
                        .check("torchpass.sidecar", sidecar, io.fabric8.kubernetes.api.model.Container.class));
        if (!mistakes.isWhole("torchpass.fetch")) {
            return;
        }
        mistakes.addIf(
                torchpass.payloadImage().isPresent() == torchpass.fetch().isPresent(),
                "torchpass.payloadImage",
                "give this or `fetch`, and not both." + noDefault);
        Optional<TorchPassSpec.Download> controller = torchpass.fetch().flatMap(TorchPassSpec.Fetch::controller);
        mistakes.addIf(
                torchpass.sidecarImage().isEmpty()
                        && controller.flatMap(TorchPassSpec.Download::run).isEmpty(),
                "torchpass.sidecarImage",
                "nothing would serve the orchestrator. Give this, or `fetch.controller` with a `run` that starts it.");
        mistakes.addIf(
                torchpass.fetch().filter(TorchPassSpec.Fetch::deferController).isPresent()
                        && controller.flatMap(TorchPassSpec.Download::run).isEmpty(),
                "torchpass.fetch.deferController",
                "there is no step to defer. Add `controller.run`, or remove this.");
    }

    private void checkRelease(String name, ReleaseSpec release) {
        String path = "releases." + name;
        boolean whole = release.isLocal() || release.chart().startsWith("oci://");
        mistakes.addIf(
                StackSpec.OWN_RELEASES.contains(name),
                path,
                "is the name of a release of ours. Choose another, or set its values under `values`.");
        mistakes.addIf(
                !whole && release.repository().isEmpty() && mistakes.isWhole(path),
                path + ".chart",
                "needs a `repository`. For a folder, write ./" + release.chart() + ".");
        mistakes.addIf(
                whole && release.repository().isPresent(),
                path + ".repository",
                "is not used for a path or an oci:// address. Remove it.");
        new PlacementChecks(mistakes).check(path, release.placement());
    }
}
