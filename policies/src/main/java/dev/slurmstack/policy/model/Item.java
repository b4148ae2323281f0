package dev.slurmstack.policy.model;

import dev.slurmstack.data.Unknown;
import dev.slurmstack.kube.KubeObject;
import java.util.Optional;

/**
 * A Kubernetes object of the model.
 *
 * @param madeFrom the custom resource from which Slinky's operator makes it
 */
public record Item(KubeObject object, Origin origin, Optional<KubeObject> madeFrom) {
    public Item(KubeObject object, Origin origin) {
        this(object, origin, Optional.empty());
    }

    /** Whether its contents are the real ones, and not only its name. */
    public boolean isWhole() {
        return origin.source() != Origin.Source.DECLARED
                && !Unknown.in(object.json())
                && (madeFrom.isEmpty()
                        || object.json().has("data")
                        || object.json().has("spec"));
    }
}
