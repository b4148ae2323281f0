package dev.slurmstack.feature.storage;

import dev.slurmstack.declare.Declared;
import dev.slurmstack.declare.Scope;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.plan.Exports;
import dev.slurmstack.plan.Site;
import io.fabric8.kubernetes.api.model.PersistentVolumeBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The volume and the claim through which pods mount a file system or a bucket. */
record Volumes(Site site, String name, StorageSpec spec) {
    /** Exports, each followed by the storage's name. */
    static final String DNS_NAME = "DNS name ";

    static final String MOUNT_NAME = "mount name ";

    void declare(Scope scope) {
        String volumeName = site.namespace() + "-" + name;
        // Kubernetes needs a size, which the drivers ignore. An empty class keeps the default one out.
        var size = Map.of("storage", new io.fabric8.kubernetes.api.model.Quantity("1Pi"));
        scope.then()
                .with(new Declared.Fixed("spec.csi", refusal()))
                .object(
                        "volume",
                        KubeObject.of(
                                "",
                                volumeName,
                                new PersistentVolumeBuilder()
                                        .withNewSpec()
                                        .withAccessModes("ReadWriteMany")
                                        .withStorageClassName("")
                                        .withCapacity(size)
                                        .withPersistentVolumeReclaimPolicy("Retain")
                                        .withMountOptions(options())
                                        .withNewCsi()
                                        .withDriver(spec.driver().csiDriver())
                                        // A node mounts each handle once, and two mounts may show one bucket.
                                        .withVolumeHandle(
                                                spec.s3().isPresent()
                                                        ? volumeName
                                                        : scope.imported(Exports.FILE_SYSTEM + name))
                                        .withVolumeAttributes(attributes(scope))
                                        .endCsi()
                                        .endSpec()
                                        .build()));
        scope.then()
                .object(
                        "claim",
                        KubeObject.of(
                                site.namespace(),
                                name,
                                new PersistentVolumeClaimBuilder()
                                        .withNewSpec()
                                        .withAccessModes("ReadWriteMany")
                                        .withStorageClassName("")
                                        .withVolumeName(volumeName)
                                        .withNewResources()
                                        .withRequests(size)
                                        .endResources()
                                        .endSpec()
                                        .build()));
    }

    /** Pulumi would delete the volume first, and wait in vain for its claim to let go. */
    private String refusal() {
        return "storage." + name
                + ": this edit needs another file system or bucket, and a volume cannot change while pods mount it."
                + " Take the edit back, and add the new storage under a new name.";
    }

    private Map<String, String> attributes(Scope scope) {
        return spec.fsxLustre().isPresent()
                ? Map.of("dnsname", scope.imported(DNS_NAME + name), "mountname", scope.imported(MOUNT_NAME + name))
                : spec.s3()
                        .map(bucket -> Map.of("bucketName", bucket.place().bucket()))
                        .orElse(Map.of());
    }

    /** Objects have no owner, so every user gets the same rights. */
    private List<String> options() {
        return spec.s3()
                .map(bucket -> {
                    List<String> options = new ArrayList<>(List.of("allow-other"));
                    options.addAll(
                            bucket.readOnly()
                                    ? List.of("read-only")
                                    : List.of("allow-delete", "allow-overwrite", "dir-mode=0777", "file-mode=0666"));
                    if (!bucket.place().folder().isEmpty()) {
                        options.add("prefix=" + bucket.place().folder());
                    }
                    return options;
                })
                .orElse(List.of(spec.efs().isPresent() ? "tls" : "flock"));
    }
}
