package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import dev.slurmstack.data.Digests;
import dev.slurmstack.data.Json;
import dev.slurmstack.spec.DataSpec;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The file systems, claims and shared memory of a pod in which people work. */
final class DataMounts {
    private static final int LONGEST_NAME = 63;

    private DataMounts() {}

    static Extras of(Site site, DataSpec data) {
        Stream<DataSpec.Claim> shared = site.spec().storage().entrySet().stream()
                .map(storage ->
                        new DataSpec.Claim(storage.getKey(), storage.getValue().mountPath(), false));
        List<DataSpec.Claim> claims =
                Stream.concat(shared, data.existingDataClaims().stream()).toList();
        Stream<Extras> volumes = claims.stream()
                .map(DataSpec.Claim::name)
                .distinct()
                .map(claim -> Extras.volume(volumeName(claim), obj("persistentVolumeClaim", obj("claimName", claim))));
        Stream<Extras> mounts = claims.stream()
                .map(claim -> Extras.mount(
                        volumeName(claim.name()),
                        obj("mountPath", claim.mountPath(), "readOnly", Json.when(claim.readOnly(), true))));
        Stream<Extras> memory = data.shmSize().stream()
                .map(size -> Extras.mounted(
                        "dshm",
                        obj("emptyDir", obj("medium", "Memory", "sizeLimit", size)),
                        obj("mountPath", "/dev/shm")));
        return Stream.of(volumes, mounts, memory).flatMap(Function.identity()).reduce(Extras.NONE, Extras::plus);
    }

    /** A claim's name may be longer than a volume's, and may have dots. */
    private static String volumeName(String claim) {
        String name = "claim-" + claim;
        return name.length() <= LONGEST_NAME && !name.contains(".")
                ? name
                : "claim-" + Digests.sha256(claim).substring(0, 12);
    }
}
