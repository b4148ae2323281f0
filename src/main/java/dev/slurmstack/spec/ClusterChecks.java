package dev.slurmstack.spec;

import dev.slurmstack.eks.ManagedNodes;

/** Checks between the keys that describe the cluster as a whole. */
record ClusterChecks(StackSpec spec, Mistakes mistakes) {
    void run() {
        if (!mistakes.isUnread("eks") && !mistakes.isUnread("existing")) {
            mistakes.addIf(
                    spec.eks().isEmpty() && spec.existing().isEmpty(),
                    "eks",
                    "the cluster is not described. Add `eks` for a new one, or `existing` for one that you have.");
            mistakes.addIf(
                    spec.eks().isPresent() && spec.existing().isPresent(),
                    "existing",
                    "cannot be given with `eks`. Keep one.");
        }
        spec.eks().ifPresent(this::checkEks);
        new PlacementChecks(mistakes).check("placement", spec.placement());
        spec.storage().forEach(this::checkStorage);
    }

    private void checkEks(EksSpec eks) {
        mistakes.addIf(
                eks.cidr().prefix() < 16 || eks.cidr().prefix() > 20,
                "eks.cidr",
                eks.cidr() + " is not a size that we can divide. Use /16 to /20.");
        mistakes.addIf(
                eks.zones().size() < 2 && mistakes.isWhole("eks.zones"),
                "eks.zones",
                "EKS needs two different zones. Add one.");
        eks.zones().forEach(zone -> checkZone("eks.zones", zone));
        spec.pools().forEach((name, pool) -> pool.zone().ifPresent(zone -> checkZone("pools." + name + ".zone", zone)));
    }

    private void checkZone(String path, String zone) {
        String region = spec.eks().orElseThrow().region();
        mistakes.addIf(
                !region.isEmpty() && !ManagedNodes.regionOf(zone).equals(region),
                path,
                zone + " is not in " + region + ". Did you mean " + region + zone.charAt(zone.length() - 1) + "?");
    }

    private void checkStorage(String name, StorageSpec storage) {
        String path = "storage." + name;
        mistakes.addIf(spec.existing().isPresent(), path, "file systems are created on EKS only. Use `existingDataClaims`.");
        mistakes.addIf(storage.efs().isEmpty(), path + ".efs", "the kind of file system is missing. Add `efs: {}`.");
        spec.storage().entrySet().stream()
                .filter(other -> other.getKey().compareTo(name) < 0
                        && other.getValue().mountPath().equals(storage.mountPath()))
                .forEach(other -> mistakes.add(
                        path + ".mountPath",
                        "storage." + other.getKey() + " is mounted there too. Choose another path."));
    }
}
