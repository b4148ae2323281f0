package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import dev.slurmstack.charts.Release;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.spec.ExistingSpec;
import java.util.Optional;

/** The Slurm release, and what must exist before it. */
final class SlurmPlan {
    private static final int KEY_BYTES = 1024;

    private SlurmPlan() {}

    static Bundle of(Site site, Release release) {
        return Bundle.EMPTY
                .then(
                        new Part.KeptSecret(
                                "auth-key", site.namespace(), Names.SLURM_KEY_SECRET, Names.SLURM_KEY, KEY_BYTES),
                        new Part.KeptSecret(
                                "jwt-key", site.namespace(), Names.JWT_KEY_SECRET, Names.JWT_KEY, KEY_BYTES),
                        new Part.Manifest("controller-state", stateClaim(site)))
                .then(new Part.Install("release", release));
    }

    /** Ours rather than the operator's, so that Pulumi can protect it and {@code destroy} removes it. */
    private static KubeObject stateClaim(Site site) {
        Optional<String> storageClass =
                site.spec().existing().map(ExistingSpec::storageClass).orElse(Optional.of(Names.STORAGE_CLASS));
        return KubeObject.of(
                "v1",
                "PersistentVolumeClaim",
                site.namespace(),
                Names.STATE_CLAIM,
                obj(
                        "spec",
                        obj(
                                "accessModes", arr("ReadWriteOnce"),
                                "storageClassName", storageClass,
                                "resources", obj("requests", obj("storage", "10Gi")))));
    }
}
