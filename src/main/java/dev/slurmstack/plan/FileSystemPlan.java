package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.eks.Addon;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.spec.EksSpec;
import dev.slurmstack.spec.StorageSpec;

/**
 * A shared file system, and the claim through which pods mount it.
 *
 * @param zone where Lustre lies; EFS is in every zone
 */
public record FileSystemPlan(String name, StorageSpec spec, String zone, Bundle claim) {
    /** These stand in the claim's volume for what AWS chooses. */
    public static final String ID = Late.of("the file system's id");

    public static final String DNS_NAME = Late.of("the file system's DNS name");
    public static final String MOUNT_NAME = Late.of("the file system's mount name");

    static FileSystemPlan of(Site site, EksSpec eks, String name, StorageSpec spec) {
        String volumeName = site.namespace() + "-" + name;
        // Kubernetes needs a size, and both drivers ignore it. The empty class keeps the default one from being filled
        // in.
        ObjectNode size = obj("storage", "1Pi");
        ObjectNode shared = obj("accessModes", arr("ReadWriteMany"), "storageClassName", "");
        ObjectNode source = spec.efs().isPresent()
                ? obj("mountOptions", arr("tls"), "csi", obj("driver", Addon.EFS.csiDriver(), "volumeHandle", ID))
                : obj(
                        "mountOptions",
                        arr("flock"),
                        "csi",
                        obj(
                                "driver",
                                Addon.FSX.csiDriver(),
                                "volumeHandle",
                                ID,
                                "volumeAttributes",
                                obj("dnsname", DNS_NAME, "mountname", MOUNT_NAME)));
        KubeObject volume = KubeObject.of(
                "v1",
                "PersistentVolume",
                "",
                volumeName,
                obj(
                        "spec",
                        Json.merge(shared, obj("capacity", size, "persistentVolumeReclaimPolicy", "Retain"), source)));
        KubeObject claim = KubeObject.of(
                "v1",
                "PersistentVolumeClaim",
                site.namespace(),
                name,
                obj("spec", Json.merge(shared, obj("volumeName", volumeName, "resources", obj("requests", size)))));
        return new FileSystemPlan(
                name,
                spec,
                spec.fsxLustre()
                        .flatMap(StorageSpec.Lustre::zone)
                        .orElse(eks.zones().get(0)),
                Bundle.EMPTY.then(new Part.Manifest("volume", volume)).then(new Part.Manifest("claim", claim)));
    }
}
