package dev.slurmstack.spec;

import dev.slurmstack.kube.Quantity;
import java.util.List;
import java.util.Optional;

/** What the pods in which people work may mount. */
public record DataSpec(
        @Key(
                "The size of /dev/shm. What is stored there counts against the pod's memory limit. Default: the container runtime's 64Mi.")
        Optional<Quantity> shmSize,

        @Key(
                "PersistentVolumeClaims of yours to mount. They must be in `existing.namespace`, and are never created or deleted.")
        List<Claim> existingDataClaims,

        @Key("EKS only. Gives the jobs and shells in these pods an IAM role, so that they need no AWS keys.")
        Optional<AccessSpec> access) {
    /** A claim, and where it is mounted. */
    public record Claim(
            @Key(value = "The name of the claim.", form = Form.OBJECT, late = true)
            String name,

            @Key(value = "The path at which it is mounted.", form = Form.PATH)
            String mountPath,

            @Key("Mounts it read-only.") boolean readOnly) {}
}
