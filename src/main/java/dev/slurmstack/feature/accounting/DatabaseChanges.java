package dev.slurmstack.feature.accounting;

import dev.slurmstack.diff.Changes;
import dev.slurmstack.diff.Effect;
import java.util.Optional;

/** Changes to a database that there was. */
record DatabaseChanges(AccountingSpec old, Changes changes) {
    void find(Optional<AccountingSpec> after) {
        boolean ours = old.database() != AccountingSpec.Database.EXISTING;
        String history = ours
                ? "The database is deleted, with the job history, accounts and limits."
                : "The job history, accounts and limits stay behind in the old database.";
        if (after.isEmpty()) {
            changes.add(ours ? Effect.LOSES_DATA : Effect.RESTARTS_DAEMONS, "accounting", "is removed", history);
        } else if (old.database() != after.get().database()) {
            changes.ifChanged(
                    Effect.LOSES_DATA,
                    "accounting.database",
                    old.database(),
                    after.get().database(),
                    history);
        } else if (old.database() == AccountingSpec.Database.MARIADB) {
            String once =
                    "MariaDB makes its database and its user only on an empty disk, so slurmdbd would be denied access.";
            changes.ifChanged(
                    Effect.REFUSED,
                    "accounting.databaseName",
                    old.databaseName(),
                    after.get().databaseName(),
                    once);
            changes.ifChanged(
                    Effect.REFUSED, "accounting.user", old.user(), after.get().user(), once);
        } else if (!ours) {
            changes.ifChanged(
                    Effect.LOSES_DATA,
                    "accounting.databaseName",
                    old.databaseName(),
                    after.get().databaseName(),
                    history);
            changes.ifChanged(
                    Effect.LOSES_DATA,
                    "accounting.host",
                    old.host(),
                    after.get().host(),
                    "Unless you have copied them there: " + history);
        }
        Optional<AccountingSpec.Backup> dumps = Dumps.of(changes.before().spec(), old);
        if (dumps.isPresent()
                && after.flatMap(next -> Dumps.of(changes.after().spec(), next)).isEmpty()) {
            changes.add(
                    Effect.HARMLESS,
                    "accounting.backup",
                    "ends",
                    "A last dump is taken, and the volume that has the dumps stays.");
        }
        if (after.filter(next -> next.database() == old.database()).isEmpty()) {
            changes.told(resource ->
                    resource.about().equals("accounting") && resource.object().isEmpty());
        }
        changes.edit("ParameterGroup", "accounting").ifPresent(group -> group.follows("parameters"));
        changes.edit("Instance", "accounting").ifPresent(rds -> {
            rds.tell("dbName", "accounting.databaseName", Effect.LOSES_DATA, history);
            rds.tell("username", "accounting.user", Effect.LOSES_DATA, "RDS cannot rename its master user. " + history);
            boolean enough = rds.ratio("allocatedStorage") >= 1.1;
            rds.tell(
                    "allocatedStorage",
                    "accounting.size",
                    enough ? Effect.HARMLESS : Effect.REFUSED,
                    enough ? "It grows in place." : "RDS cannot shrink a disk, or grow it by less than a tenth.");
            rds.tell(
                    "instanceClass",
                    "accounting.instanceClass",
                    Effect.RESTARTS_DAEMONS,
                    "RDS restarts the database. slurmctld keeps its records until it is back.");
            rds.tell(
                    "backupRetentionPeriod",
                    "accounting.backup.keepDays",
                    Effect.HARMLESS,
                    "RDS deletes the backups that are older.");
            rds.follows("deletionProtection", "skipFinalSnapshot", "finalSnapshotIdentifier");
        });
    }
}
