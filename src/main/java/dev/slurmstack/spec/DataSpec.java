package dev.slurmstack.spec;

import dev.slurmstack.kube.Quantity;
import java.util.List;
import java.util.Optional;

/** What the pods in which people work may mount. */
public record DataSpec(
        @Key("The size of /dev/shm. It counts against the memory limit. Default: the runtime's 64Mi.")
        Optional<Quantity> shmSize,

        @Key("Claims that exist in `existing.namespace`. They are never created or deleted.")
        List<Claim> existingDataClaims,

        @Key("EKS: an IAM role for the jobs and shells here, which needs no keys.")
        Optional<AccessSpec> access) {
    /** A claim, and where it is mounted. */
    public record Claim(
            @Key(value = "The claim's name.", form = Form.OBJECT, late = true)
            String name,

            @Key(value = "Where it is mounted.", form = Form.PATH)
            String mountPath,

            @Key("Mount it read-only.") boolean readOnly) {}
}
