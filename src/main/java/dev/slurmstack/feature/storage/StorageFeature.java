package dev.slurmstack.feature.storage;

import dev.slurmstack.diff.Changes;
import dev.slurmstack.diff.Explains;
import dev.slurmstack.diff.Pair;
import dev.slurmstack.eks.Addon;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.plan.Bundle;
import dev.slurmstack.plan.Feature;
import dev.slurmstack.plan.Iam;
import dev.slurmstack.plan.Needs;
import dev.slurmstack.plan.Pool;
import dev.slurmstack.plan.Requests;
import dev.slurmstack.plan.Site;
import dev.slurmstack.spec.DataSpec;
import dev.slurmstack.spec.Form;
import dev.slurmstack.spec.Key;
import dev.slurmstack.spec.Mistakes;
import dev.slurmstack.spec.StackSpec;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Shared file systems and buckets on EKS. */
public record StorageFeature() implements Feature, Explains {
    /** The driver runs a Mountpoint pod for each bucket on each node, which asks for nothing and uses about this. */
    private static final Resources MOUNTPOINT = Resources.of(0, 512);

    public record Keys(
            @Key(
                    value =
                            "EKS only. Shared file systems and buckets by name. Each is mounted on the login pods and on every worker.",
                    form = Form.NAME)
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
                .map(storage -> new DataSpec.Claim(
                        storage.getKey(),
                        storage.getValue().mountPath(),
                        storage.getValue()
                                .s3()
                                .filter(StorageSpec.Bucket::readOnly)
                                .isPresent()));
    }

    @Override
    public Stream<DataSpec.Claim> homeClaims(StackSpec spec) {
        return sharedClaims(spec)
                .filter(claim -> of(spec).get(claim.name()).s3().isEmpty());
    }

    @Override
    public void addNeeds(Site site, Needs needs) {
        Collection<StorageSpec> all = of(site.spec()).values();
        all.forEach(storage -> {
            needs.addons().add(storage.driver());
            storage.fsxLustre().flatMap(StorageSpec.Lustre::zone).ifPresent(needs.zones()::add);
        });
        List<StorageSpec.Bucket> buckets =
                all.stream().flatMap(storage -> storage.s3().stream()).toList();
        if (!buckets.isEmpty()) {
            needs.onNodes().add(new Requests.OnNodes(Pool::isWorker, MOUNTPOINT.times(buckets.size())));
            needs.addonRights()
                    .put(
                            Addon.S3,
                            new Iam(site.spec().eks().orElseThrow().region())
                                    .forS3(
                                            buckets.stream()
                                                    .map(StorageSpec.Bucket::place)
                                                    .toList(),
                                            buckets.stream()
                                                    .filter(bucket -> !bucket.readOnly())
                                                    .map(StorageSpec.Bucket::place)
                                                    .toList()));
        }
    }

    @Override
    public Stream<Bundle> bundles(Site site) {
        return Stream.concat(
                of(site.spec()).entrySet().stream()
                        .flatMap(storage -> new FileSystems(site, storage.getKey(), storage.getValue()).bundles()),
                FileSystems.rules(site, of(site.spec()).values()));
    }

    @Override
    public void explain(Changes changes) {
        Pair.of(of(changes.before().spec()), of(changes.after().spec()))
                .forEach(pair -> new StorageChanges("storage." + pair.name(), pair, changes).find());
        changes.edit("RolePolicy", "eks." + Addon.S3.addonName()).ifPresent(policy -> policy.follows("policy"));
    }
}
