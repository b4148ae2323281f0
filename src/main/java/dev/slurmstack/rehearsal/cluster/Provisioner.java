package dev.slurmstack.rehearsal.cluster;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.toMap;

import dev.slurmstack.kube.KubeObject;
import java.util.Map;

/** Stands in for every CSI driver: a claim of a class that exists gets a volume, when its class says so. */
final class Provisioner {
    private static final String SELECTED_NODE = "volume.kubernetes.io/selected-node";
    private static final String MARK = "slurmstack.dev/stand-in";

    private final Api api;

    Provisioner(Api api) {
        this.api = api;
    }

    /** Whether it had anything to do. */
    boolean tend() {
        Map<String, KubeObject> volumes =
                api.list("v1", "PersistentVolume").stream().collect(toMap(KubeObject::name, volume -> volume));
        volumes.values().stream()
                .filter(volume -> !volume.annotation(MARK).isEmpty()
                        && volume.json().at("/status/phase").asText().equals("Released"))
                .forEach(api::delete);
        boolean made = false;
        for (KubeObject claim : api.list("v1", "PersistentVolumeClaim")) {
            String name = "pvc-" + claim.metadata().path("uid").asText();
            if (!claim.spec().has("volumeName") && !volumes.containsKey(name) && isDue(claim)) {
                api.apply(volume(name, claim));
                made = true;
            }
        }
        return made;
    }

    private boolean isDue(KubeObject claim) {
        return api.list("storage.k8s.io/v1", "StorageClass").stream()
                .filter(storageClass -> storageClass
                        .name()
                        .equals(claim.spec().path("storageClassName").asText()))
                .anyMatch(storageClass ->
                        storageClass.json().path("volumeBindingMode").asText().equals("Immediate")
                                || !claim.annotation(SELECTED_NODE).isEmpty());
    }

    private static KubeObject volume(String name, KubeObject claim) {
        return KubeObject.of(
                "v1",
                "PersistentVolume",
                "",
                name,
                obj(
                        "metadata", obj("annotations", obj(MARK, "true")),
                        "spec",
                                obj(
                                        "capacity", claim.spec().at("/resources/requests"),
                                        "accessModes", claim.spec().path("accessModes"),
                                        "volumeMode", claim.spec().path("volumeMode"),
                                        "storageClassName", claim.spec().path("storageClassName"),
                                        "claimRef",
                                                obj(
                                                        "namespace",
                                                        claim.namespace(),
                                                        "name",
                                                        claim.name(),
                                                        "uid",
                                                        claim.metadata().path("uid")),
                                        "csi", obj("driver", "stand-in.slurmstack.dev", "volumeHandle", name))));
    }
}
