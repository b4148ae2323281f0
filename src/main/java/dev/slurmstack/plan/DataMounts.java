package dev.slurmstack.plan;

import dev.slurmstack.data.Digests;
import dev.slurmstack.spec.DataSpec;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The file systems, claims and shared memory of a pod in which people work. */
final class DataMounts {
    private static final int LONGEST_NAME = 63;

    private DataMounts() {}

    static Extras of(Site site, DataSpec data) {
        List<DataSpec.Claim> claims = Stream.concat(
                        site.spec().sharedClaims().stream(), data.existingDataClaims().stream())
                .toList();
        Stream<Extras> volumes = claims.stream()
                .map(DataSpec.Claim::name)
                .distinct()
                .map(claim -> Extras.volume(
                        new VolumeBuilder().withName(volumeName(claim)).withNewPersistentVolumeClaim(claim, null)));
        Stream<Extras> mounts = claims.stream()
                .map(claim -> Extras.mount(Extras.at(volumeName(claim.name()), claim.mountPath())
                        .withReadOnly(claim.readOnly() ? true : null)));
        Stream<Extras> memory = data.shmSize().stream()
                .map(size -> Extras.emptyDir()
                        .editEmptyDir()
                        .withMedium("Memory")
                        .withNewSizeLimit(size.text())
                        .endEmptyDir())
                .map(volume -> Extras.mounted(volume, Extras.at("dshm", "/dev/shm")));
        return Stream.of(volumes, mounts, memory).flatMap(Function.identity()).reduce(Extras.NONE, Extras::plus);
    }

    /** A claim's name may be longer than a volume's, may have dots, and may not be known yet. */
    private static String volumeName(String claim) {
        String name = "claim-" + claim;
        return name.length() <= LONGEST_NAME && name.matches("[a-z0-9-]+")
                ? name
                : "claim-" + Digests.sha256(claim).substring(0, 12);
    }
}
