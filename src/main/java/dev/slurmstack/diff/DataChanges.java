package dev.slurmstack.diff;

import dev.slurmstack.plan.FileSystemPlan;
import dev.slurmstack.plan.Part;
import dev.slurmstack.spec.AccountingSpec;
import dev.slurmstack.spec.StorageSpec;
import java.util.Locale;
import java.util.Map;

/** Changes to file systems, to the accounting databaseand to secrets. Claims are for {@link ObjectChanges}. */
record DataChanges(Side before, Side after, Changes changes) {
    private static final String IN_PLACE = "It is updated in place.";

    void find() {
        Pair.of(fileSystems(before), fileSystems(after)).forEach(this::fileSystem);
        before.spec()
                .accounting()
                .ifPresentOrElse(
                        this::database,
                        () -> after.spec()
                                .accounting()
                                .ifPresent(next -> changes.add(
                                        Effect.HARMLESS, "accounting", "is added", "Jobs are recorded from now on.")));

        Pair.of(secrets(before), secrets(after))
                .filter(pair -> pair.before().isPresent() && pair.after().isPresent() && pair.differs())
                .forEach(pair -> changes.add(
                        Effect.RESTARTS_DAEMONS,
                        "Secret/" + pair.name(),
                        "has other contents",
                        "The operator restarts the pods that read it."));
    }

    private static Map<String, FileSystemPlan> fileSystems(Side side) {
        return Pair.index(side.plan().eks().stream().flatMap(eks -> eks.fileSystems().stream()), FileSystemPlan::name);
    }

    private static Map<String, Part.GivenSecret> secrets(Side side) {
        return Pair.index(
                side.plan().parts().stream()
                        .filter(Part.GivenSecret.class::isInstance)
                        .map(Part.GivenSecret.class::cast),
                Part.GivenSecret::secretName);
    }

    private void fileSystem(Pair<FileSystemPlan> pair) {
        String key = "storage." + pair.name();
        if (pair.before().isEmpty()) {
            changes.add(Effect.HARMLESS, key, "is added", "An empty file system is created.");
            return;
        } else if (pair.after().isEmpty()) {
            changes.add(
                    Effect.LOSES_DATA,
                    key,
                    "is removed",
                    "The file system is deleted with all its files. A new name is a new, empty file system.");
            return;
        }
        StorageSpec old = pair.before().get().spec();
        StorageSpec next = pair.after().get().spec();
        String replaced = " It is replaced by an empty file system.";
        if (old.efs().isPresent() != next.efs().isPresent()) {
            changes.add(
                    Effect.LOSES_DATA,
                    key,
                    old.efs().isPresent() ? "efs → fsxLustre" : "fsxLustre → efs",
                    "No file is copied." + replaced);
        } else if (old.efs().isPresent()) {
            changes.ifChanged(
                    Effect.HARMLESS,
                    key + ".efs.throughput",
                    word(old.efs().get().throughput()),
                    word(next.efs().get().throughput()),
                    IN_PLACE);
        } else {
            StorageSpec.Lustre was = old.fsxLustre().orElseThrow();
            StorageSpec.Lustre is = next.fsxLustre().orElseThrow();
            changes.ifChanged(
                    Effect.LOSES_DATA,
                    key + ".fsxLustre.zone",
                    before.subnet(pair.before().get().zone()),
                    after.subnet(pair.after().get().zone()),
                    "FSx cannot move to another subnet." + replaced);
            boolean grows = is.size().units() > was.size().units();
            changes.ifChanged(
                    grows ? Effect.HARMLESS : Effect.LOSES_DATA,
                    key + ".fsxLustre.size",
                    was.size().gibibytes() + "Gi",
                    is.size().gibibytes() + "Gi",
                    grows ? "It grows in place." : "FSx cannot shrink." + replaced);
            changes.ifChanged(
                    Effect.HARMLESS,
                    key + ".fsxLustre.throughput",
                    was.throughput(),
                    is.throughput(),
                    IN_PLACE + " Reads and writes pause while FSx swaps its servers.");
        }
    }

    private void database(AccountingSpec old) {
        boolean ours = old.database() != AccountingSpec.Database.EXISTING;
        String history = ours
                ? "The database is deleted, with the job history, accounts and limits."
                : "The job history, accounts and limits stay behind in the old database.";
        if (after.spec().accounting().isEmpty()) {
            changes.add(ours ? Effect.LOSES_DATA : Effect.RESTARTS_DAEMONS, "accounting", "is removed", history);
            return;
        }
        AccountingSpec next = after.spec().accounting().get();
        if (old.database() != next.database()) {
            changes.ifChanged(
                    Effect.LOSES_DATA, "accounting.database", word(old.database()), word(next.database()), history);
            return;
        }
        if (old.database() == AccountingSpec.Database.MARIADB) {
            String once =
                    "MariaDB makes its database and its user only on an empty disk, so slurmdbd would be denied access.";
            changes.ifChanged(Effect.REFUSED, "accounting.databaseName", old.databaseName(), next.databaseName(), once);
            changes.ifChanged(Effect.REFUSED, "accounting.user", old.user(), next.user(), once);
            return;
        }
        changes.ifChanged(
                Effect.LOSES_DATA, "accounting.databaseName", old.databaseName(), next.databaseName(), history);
        changes.ifChanged(
                Effect.LOSES_DATA,
                "accounting.host",
                old.host(),
                next.host(),
                "Unless you have copied them there: " + history);
        if (ours) {
            changes.ifChanged(
                    Effect.LOSES_DATA,
                    "accounting.user",
                    old.user(),
                    next.user(),
                    "RDS cannot rename its master user. " + history);
            boolean enough = next.size().gibibytes() * 10L >= old.size().gibibytes() * 11L;
            changes.ifChanged(
                    enough ? Effect.HARMLESS : Effect.REFUSED,
                    "accounting.size",
                    old.size().gibibytes() + "Gi",
                    next.size().gibibytes() + "Gi",
                    enough ? "It grows in place." : "RDS cannot shrink a disk, or grow it by less than a tenth.");
            changes.ifChanged(
                    Effect.RESTARTS_DAEMONS,
                    "accounting.instanceClass",
                    old.instanceClass(),
                    next.instanceClass(),
                    "RDS restarts the database. slurmctld keeps its records until it is back.");
        }
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
