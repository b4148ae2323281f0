package dev.slurmstack.feature.storage;

import dev.slurmstack.diff.Changes;
import dev.slurmstack.diff.Edit;
import dev.slurmstack.diff.Effect;
import dev.slurmstack.diff.Explains;
import dev.slurmstack.diff.Pair;
import dev.slurmstack.eks.Addon;
import dev.slurmstack.plan.Bundle;
import dev.slurmstack.plan.Feature;
import dev.slurmstack.plan.Needs;
import dev.slurmstack.plan.Site;
import dev.slurmstack.spec.DataSpec;
import dev.slurmstack.spec.Form;
import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.Mistakes;
import dev.slurmstack.spec.StackSpec;
import java.util.Map;
import java.util.stream.Stream;

/** Shared file systems on EKS. */
public record StorageFeature() implements Feature, Explains {
    private static final String REPLACED = " It is replaced by an empty file system.";

    public record Keys(
            @Key(value = "Shared file systems by name, mounted on login and workers. EKS only.", form = Form.NAME)
            Map<String, StorageSpec> storage) {}

    @Override
    public Class<Keys> keys() {
        return Keys.class;
    }

    static Map<String, StorageSpec> of(StackSpec spec) {
        return spec.keys(Keys.class).storage();
    }

    @Override
    public void check(StackSpec spec, Mistakes mistakes) {
        of(spec).forEach(new StorageChecks(spec, mistakes)::checkStorage);
    }

    @Override
    public Stream<DataSpec.Claim> sharedClaims(StackSpec spec) {
        return of(spec).entrySet().stream()
                .map(storage ->
                        new DataSpec.Claim(storage.getKey(), storage.getValue().mountPath(), false));
    }

    @Override
    public void addNeeds(Site site, Needs needs) {
        of(site.spec()).values().forEach(storage -> {
            needs.addons().add(storage.efs().isPresent() ? Addon.EFS : Addon.FSX);
            storage.fsxLustre().flatMap(StorageSpec.Lustre::zone).ifPresent(needs.zones()::add);
        });
    }

    @Override
    public Stream<Bundle> bundles(Site site) {
        return of(site.spec()).entrySet().stream()
                .flatMap(storage -> new FileSystems(site, storage.getKey(), storage.getValue()).bundles());
    }

    @Override
    public void explain(Changes changes) {
        Pair.of(of(changes.before().spec()), of(changes.after().spec())).forEach(pair -> {
            String key = "storage." + pair.name();
            if (pair.before().isEmpty()) {
                changes.addForAll(Effect.HARMLESS, key, "is added", "An empty file system is created.");
            } else if (pair.after().isEmpty()) {
                changes.addForAll(
                        Effect.LOSES_DATA,
                        key,
                        "is removed",
                        "The file system is deleted with all its files. A new name is a new, empty file system.");
            } else if (pair.before().get().efs().isPresent()
                    != pair.either().efs().isPresent()) {
                changes.addForAll(
                        Effect.LOSES_DATA,
                        key,
                        pair.either().efs().isEmpty() ? "efs → fsxLustre" : "fsxLustre → efs",
                        "No file is copied." + REPLACED);
            }
            changes.edit("FileSystem", key)
                    .ifPresent(
                            efs -> efs.tell("throughputMode", key + ".efs.throughput", Effect.HARMLESS, Edit.IN_PLACE));
            changes.edit("LustreFileSystem", key).ifPresent(lustre -> explain(lustre, key + ".fsxLustre"));
        });
    }

    private static void explain(Edit lustre, String key) {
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
    }
}
