package dev.slurmstack.feature.storage;

import dev.slurmstack.kube.Quantity;
import dev.slurmstack.spec.EksChecks;
import dev.slurmstack.spec.Mistakes;
import dev.slurmstack.spec.StackSpec;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks on file systems. */
record StorageChecks(StackSpec spec, Mistakes mistakes) {
    void checkStorage(String name, StorageSpec storage) {
        String path = "storage." + name;
        mistakes.addIf(
                name.equals("slurm-controller-state") || name.equals("slurm-mariadb"),
                path,
                "is the name of a claim of Slurm's own. Choose another.");
        mistakes.addIf(
                spec.existing().isPresent(), path, "file systems are created on EKS only. Use `existingDataClaims`.");
        mistakes.addIf(
                Stream.of(storage.efs(), storage.fsxLustre(), storage.s3())
                                        .filter(Optional::isPresent)
                                        .count()
                                != 1
                        && mistakes.isWhole(path),
                path,
                "needs exactly one of `efs: {}`, `fsxLustre` and `s3`.");
        checkOwner(path, storage);
        storage.fsxLustre().ifPresent(lustre -> checkLustre(path + ".fsxLustre", lustre));
        StorageFeature.of(spec).entrySet().stream()
                .filter(other -> other.getKey().compareTo(name) < 0
                        && other.getValue().mountPath().equals(storage.mountPath()))
                .forEach(other -> mistakes.add(
                        path + ".mountPath",
                        "storage." + other.getKey() + " is mounted there too. Choose another path."));
    }

    private void checkOwner(String path, StorageSpec storage) {
        String kind = path + (storage.efs().isPresent() ? ".efs." : ".fsxLustre.");
        boolean exists = mistakes.isWritten(kind + "id");
        Stream.of("throughput", "size", "zone", "s3")
                .forEach(key -> mistakes.addIf(
                        exists && mistakes.isWritten(kind + key),
                        kind + key,
                        "is for a file system that we create. Remove it, or remove `id`."));
        Stream.of("mountName", "securityGroup")
                .forEach(key -> mistakes.addIf(
                        !exists && mistakes.isWritten(kind + key),
                        kind + key,
                        "is for a file system that exists. Add its `id`, or remove this."));
        mistakes.addIf(
                exists
                        && !mistakes.isWritten(kind + "securityGroup")
                        && spec.eks().filter(eks -> eks.vpc().isEmpty()).isPresent()
                        && mistakes.isWhole("eks"),
                kind + "id",
                "cannot be reached from a VPC that we create. Name its VPC in `eks.vpc`, or add its `securityGroup` if you have restored it into ours.");
        mistakes.addIf(
                storage.backup().isPresent() && !storage.isOurs(),
                path + ".backup",
                "is for a file system that we create. Back this up where it is managed.");
        mistakes.addIf(
                storage.backup().isPresent() && storage.link().isPresent(),
                path + ".backup",
                "FSx takes no backup of a file system that is linked to S3. Turn on the bucket's versioning instead.");
        // The driver would take the second mount for the first.
        storage.id()
                .ifPresent(id -> StorageFeature.of(spec)
                        .forEach((other, found) -> mistakes.addIf(
                                ("storage." + other).compareTo(path) < 0
                                        && found.id().equals(storage.id()),
                                kind + "id",
                                "storage." + other + " mounts it too. Keep one.")));
    }

    private void checkLustre(String path, StorageSpec.Lustre lustre) {
        if (mistakes.isWritten(path + ".id")) {
            mistakes.addIf(
                    lustre.mountName().isEmpty(),
                    path + ".mountName",
                    "is required for a file system that exists. Add it.");
            return;
        } else if (lustre.size().isEmpty()) {
            mistakes.add(path + ".size", "is required. Add it, or the `id` of a file system that exists.");
            return;
        }
        spec.eks()
                .ifPresent(eks -> lustre.zone()
                        .ifPresent(zone -> new EksChecks(spec, eks, mistakes).checkZone(path + ".zone", zone)));
        long step = 2400 * Quantity.GI;
        long bytes = lustre.size().get().units();
        mistakes.addIf(
                bytes != step / 2 && (bytes == 0 || bytes % step != 0),
                path + ".size",
                "FSx takes 1200Gi or a multiple of 2400Gi. Did you mean "
                        + (bytes <= step / 2 ? 1200 : (bytes / step + 1) * 2400) + "Gi?");
        mistakes.addIf(
                !Set.of(125, 250, 500, 1000).contains(lustre.throughput()),
                path + ".throughput",
                "is not a rate that FSx sells. Use 125, 250, 500 or 1000.");
    }
}
