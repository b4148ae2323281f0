package dev.slurmstack.components;

import com.pulumi.kubernetes.Provider;
import com.pulumi.kubernetes.ProviderArgs;
import dev.slurmstack.charts.Pins;

/** The Kubernetes provider, as both kinds of cluster configure it. */
final class Providers {
    private Providers() {}

    static Provider kubernetes(Component owner, ProviderArgs.Builder args) {
        // Otherwise an edited ConfigMap is deleted and made again, under the pods that mount it.
        return new Provider(
                owner.childName("kubernetes"),
                args.enableConfigMapMutable(true).build(),
                owner.child().version(Pins.KUBERNETES_PROVIDER).build());
    }
}
