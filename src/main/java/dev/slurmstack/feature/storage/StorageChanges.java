package dev.slurmstack.feature.storage;

import dev.slurmstack.diff.Changes;
import dev.slurmstack.diff.Edit;
import dev.slurmstack.diff.Effect;
import dev.slurmstack.diff.Pair;
import java.util.Optional;
import java.util.function.Function;

/** Changes to one file system or bucket. */
record StorageChanges(String key, Pair<StorageSpec> pair, Changes changes) {
    private static final String REPLACED = " An empty file system would take its place.";
    private static final String FIXED =
            "A volume cannot change while pods mount it, so `up` refuses this. Give the entry a new name.";

    void find() {
        if (pair.before().isEmpty()) {
            changes.addForAll(
                    Effect.HARMLESS,
                    key,
                    "is added",
                    pair.either().isOurs()
                            ? "An empty file system is created."
                            : pair.either().source() + " is mounted.");
        } else if (pair.after().isEmpty()) {
            findRemoval(pair.either());
        } else if (!pair.before().get().source().equals(pair.either().source())) {
            StorageSpec old = pair.before().get();
            changes.addForAll(
                    old.isOurs() ? Effect.LOSES_DATA : Effect.REFUSED,
                    key,
                    old.source() + " → " + pair.either().source(),
                    old.isOurs()
                            ? "No file is copied."
                                    + (pair.either().isOurs() ? REPLACED : " The old file system is deleted.")
                            : FIXED);
            if (old.isOurs()) {
                refuseNewVolume();
            }
        } else {
            findEdits(pair.before().get(), pair.either());
        }
    }

    /** Its source is immutable, and its name is the entry's, so Pulumi would have to delete it first. */
    private void refuseNewVolume() {
        changes.add(
                Effect.REFUSED,
                "PersistentVolume/" + changes.after().plan().namespace() + "-" + pair.name(),
                "would show another file system",
                FIXED);
    }

    private void findRemoval(StorageSpec old) {
        if (!old.isOurs()) {
            changes.addForAll(
                    Effect.ENDS_JOBS,
                    key,
                    "is removed",
                    "Its data stays. A running job that uses it may lose its way to it.");
        } else if (old.leavesACopy(changes.before().spec().protect())) {
            changes.addForAll(
                    Effect.LOSES_DATA,
                    key,
                    "is removed",
                    "Jobs lose its files. "
                            + (old.efs().isPresent()
                                    ? "The file system stays in AWS, and is billed until you delete it."
                                    : "The file system is deleted, and leaves a final backup."));
        } else {
            changes.addForAll(
                    Effect.LOSES_DATA,
                    key,
                    "is removed",
                    "The file system is deleted with all its files. A new name is a new, empty file system.");
        }
    }

    private void findEdits(StorageSpec old, StorageSpec next) {
        changes.ifChanged(
                Effect.REFUSED,
                key + ".s3.readOnly",
                old.s3().map(StorageSpec.Bucket::readOnly),
                next.s3().map(StorageSpec.Bucket::readOnly),
                "The nodes keep the mount that they have, while its rights change under it. Give the entry a new name.");
        changes.ifChanged(
                Effect.REFUSED,
                key + ".fsxLustre.mountName",
                old.fsxLustre().flatMap(StorageSpec.Lustre::mountName),
                next.fsxLustre().flatMap(StorageSpec.Lustre::mountName),
                FIXED);
        if (!old.backup().equals(next.backup())) {
            changes.ifChanged(
                    Effect.HARMLESS,
                    key + ".backup.keepDays",
                    old.backup().map(StorageSpec.Backup::keepDays),
                    next.backup().map(StorageSpec.Backup::keepDays),
                    "It holds for new backups. Those that exist stay for their time.");
            changes.edit("Plan", key).ifPresent(plan -> plan.follows("rules"));
            changes.told(
                    resource -> resource.about().equals(key) && resource.type().startsWith("aws:backup/"));
        }
        if (!old.link().equals(next.link())) {
            findLink(old.link(), next.link());
        }
        if (old.efs().isPresent()
                && old.leavesACopy(changes.before().spec().protect())
                && !next.leavesACopy(changes.after().spec().protect())) {
            changes.add(
                    Effect.HARMLESS,
                    key,
                    "is no longer retained",
                    "From now on, deleting the stack deletes its files. `backup` would keep them.");
        }
        changes.edit("FileSystem", key)
                .ifPresent(efs -> efs.tell("throughputMode", key + ".efs.throughput", Effect.HARMLESS, Edit.IN_PLACE));
        changes.edit("LustreFileSystem", key).ifPresent(lustre -> explain(lustre, key + ".fsxLustre"));
    }

    private void findLink(Optional<StorageSpec.Bucket> old, Optional<StorageSpec.Bucket> next) {
        boolean unlinks =
                old.isPresent() && !old.map(StorageSpec.Bucket::place).equals(next.map(StorageSpec.Bucket::place));
        Function<StorageSpec.Bucket, String> shown =
                bucket -> bucket.place() + (bucket.readOnly() ? " (read-only)" : "");
        changes.ifChanged(
                unlinks || old.isEmpty() ? Effect.LOSES_DATA : Effect.HARMLESS,
                key + ".fsxLustre.s3",
                old.map(shown),
                next.map(shown),
                unlinks
                        ? "Files that no job has read yet are only in the old bucket, and can no longer be opened."
                        : old.isEmpty()
                                ? "An object takes the place of a file at its path. The files that are there do not reach the bucket, and FSx takes no more backup of them."
                                : "No file is deleted by it.");
        changes.edit("DataRepositoryAssociation", key).ifPresent(link -> link.follows("dataRepositoryPath", "s3"));
    }

    private void explain(Edit lustre, String key) {
        if (lustre.differs("subnetIds") || lustre.ratio("storageCapacity") < 1) {
            refuseNewVolume();
        }
        lustre.tell("subnetIds", key + ".zone", Effect.LOSES_DATA, "FSx cannot move to another subnet." + REPLACED);
        boolean grows = lustre.ratio("storageCapacity") > 1;
        lustre.tell(
                "storageCapacity",
                key + ".size",
                grows ? Effect.HARMLESS : Effect.LOSES_DATA,
                grows ? "It grows in place." : "FSx cannot shrink." + REPLACED);
        lustre.tell(
                "perUnitStorageThroughput",
                key + ".throughput",
                Effect.HARMLESS,
                Edit.IN_PLACE + " Reads and writes pause while FSx swaps its servers.");
        lustre.follows("skipFinalBackup");
    }
}
