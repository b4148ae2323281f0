package dev.slurmstack.feature.storage;

import dev.slurmstack.kube.Quantity;
import dev.slurmstack.spec.EksChecks;
import dev.slurmstack.spec.Mistakes;
import dev.slurmstack.spec.StackSpec;
import java.util.Set;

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
                storage.efs().isPresent() == storage.fsxLustre().isPresent() && mistakes.isWhole(path),
                path,
                "needs exactly one of `efs: {}` and `fsxLustre`.");
        storage.fsxLustre().ifPresent(lustre -> checkLustre(path + ".fsxLustre", lustre));
        StorageFeature.of(spec).entrySet().stream()
                .filter(other -> other.getKey().compareTo(name) < 0
                        && other.getValue().mountPath().equals(storage.mountPath()))
                .forEach(other -> mistakes.add(
                        path + ".mountPath",
                        "storage." + other.getKey() + " is mounted there too. Choose another path."));
    }

    private void checkLustre(String path, StorageSpec.Lustre lustre) {
        spec.eks()
                .ifPresent(eks -> lustre.zone()
                        .ifPresent(zone -> new EksChecks(spec, eks, mistakes).checkZone(path + ".zone", zone)));
        long step = 2400 * Quantity.GI;
        long bytes = lustre.size().units();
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
