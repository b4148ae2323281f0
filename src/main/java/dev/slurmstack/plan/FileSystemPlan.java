package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.eks.Addon;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.spec.StorageSpec;

/** A shared file system, and the claim through which pods mount it. */
public record FileSystemPlan(String name, StorageSpec spec, Bundle claim) {
    /** Stands in the claim's volume for the file system's id. */
    public static final String ID = Late.of("the file system's id");

    static FileSystemPlan of(Site site, String name, StorageSpec spec) {
        String volumeName = site.namespace() + "-" + name;
        // Kubernetes needs a size, and EFS ignores it. The empty class keeps the default one from being filled in.
        ObjectNode size = obj("storage", "1Pi");
        ObjectNode shared = obj("accessModes", arr("ReadWriteMany"), "storageClassName", "");
        KubeObject volume = KubeObject.of(
                "v1",
                "PersistentVolume",
                "",
                volumeName,
                obj(
                        "spec",
                        Json.merge(
                                shared,
                                obj(
                                        "capacity",
                                        size,
                                        "persistentVolumeReclaimPolicy",
                                        "Retain",
                                        "mountOptions",
                                        arr("tls"),
                                        "csi",
                                        obj("driver", Addon.EFS.csiDriver(), "volumeHandle", ID)))));
        KubeObject claim = KubeObject.of(
                "v1",
                "PersistentVolumeClaim",
                site.namespace(),
                name,
                obj("spec", Json.merge(shared, obj("volumeName", volumeName, "resources", obj("requests", size)))));
        return new FileSystemPlan(
                name,
                spec,
                Bundle.EMPTY.then(new Part.Manifest("volume", volume)).then(new Part.Manifest("claim", claim)));
    }
}
