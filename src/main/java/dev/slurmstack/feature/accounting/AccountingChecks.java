package dev.slurmstack.feature.accounting;

import dev.slurmstack.kube.Quantity;
import dev.slurmstack.spec.Mistakes;
import dev.slurmstack.spec.PodChecks;
import dev.slurmstack.spec.StackSpec;
import java.util.stream.Stream;

/** Checks between the keys of accounting. */
record AccountingChecks(StackSpec spec, Mistakes mistakes) {
    void checkAccounting(AccountingSpec accounting) {
        new PodChecks(spec, mistakes).check("accounting", accounting.pod(), accounting.additions());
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
        new DatabaseTls(accounting).check(mistakes);
        accounting.backup().ifPresent(backup -> checkBackup(accounting.database(), backup));
        mistakes.addIf(
                accounting.size().units() < Quantity.GI,
                "accounting.size",
                "is less than 1Gi. A number with no unit is bytes: add Gi.");
        accounting.password().ifPresent(password -> password.check(spec, mistakes, "accounting.password", "", false));
    }

    private void checkBackup(AccountingSpec.Database database, AccountingSpec.Backup backup) {
        String path = "accounting.backup";
        mistakes.addIf(
                database == AccountingSpec.Database.EXISTING,
                path,
                "is for a database that we create. Back yours up where it is managed.");
        mistakes.addIf(
                database == AccountingSpec.Database.RDS && backup.keepDays() > 35,
                path + ".keepDays",
                "is more than the 35 that RDS keeps. Lower it.");
        boolean needsClaim =
                database == AccountingSpec.Database.MARIADB && spec.existing().isPresent();
        mistakes.addIf(
                needsClaim && backup.claim().isEmpty(),
                path + ".claim",
                "is required on an existing cluster, since a claim of ours would go with the stack. Name one of yours.");
        mistakes.addIf(
                !needsClaim && backup.claim().isPresent(),
                path + ".claim",
                "is for MariaDB on an existing cluster. Remove it.");
        mistakes.addIf(
                needsClaim
                        && backup.claim().isPresent()
                        && spec.existing().get().namespace().isEmpty()
                        && mistakes.isWhole("existing"),
                path + ".claim",
                "no claim exists in a namespace that we create. Name its own in `existing.namespace`.");
    }
}
