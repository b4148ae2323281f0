package dev.slurmstack.components;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.pulumi.core.internal.Internal;
import com.pulumi.exceptions.RunException;
import com.pulumi.resources.ProviderResource;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.plan.EksPlan;
import dev.slurmstack.spec.ExistingSpec;
import java.util.Optional;

/** Decides whether a provider of the caller's takes the place of one that we would make. */
record CallersProvider(Component root, Declared ours) {
    /**
     * @param direct the one in the component's own options, or null
     * @param tags gets those that our AWS provider would have added
     */
    Optional<ProviderResource> chosen(ProviderResource direct, ObjectNode tags) {
        if (root.composition.keys().isEmpty()) {
            return Optional.empty();
        }
        Optional<ProviderResource> theirs = Internal.from(root).getProvider(ours.kind() + ":any:Resource");
        if (ours.kind().equals("aws")) {
            theirs.ifPresent(provider -> adopt(root, provider, tags));
            return theirs;
        }
        // A cluster on EKS is reached by the kubeconfig that we write for it.
        Optional<ExistingSpec> existing = root.composition.plan().spec().existing();
        boolean named = existing.filter(
                        spec -> spec.context().isEmpty() && spec.kubeconfig().isEmpty())
                .isEmpty();
        if (named ? existing.isPresent() && direct != null : theirs.isEmpty()) {
            throw new RunException(
                    root.pulumiResourceName()
                            + " needs one way to reach its cluster, and never assumes the current context. Give `context` or `kubeconfig`, or else a Kubernetes provider in its options.");
        }
        return theirs.filter(provider -> !named);
    }

    /** An AWS provider must be for the cluster's region, and lacks the stack's tags. */
    static void adopt(Component root, ProviderResource provider, ObjectNode tags) {
        Optional<EksPlan> eks = root.composition.plan().eks();
        if (eks.isEmpty() || !(provider instanceof com.pulumi.aws.Provider aws)) {
            return;
        }
        eks.get().site().tags().forEach(tags::put);
        String region = eks.get().region();
        aws.region().applyValue(theirs -> {
            if (theirs.filter(other -> !other.equals(region)).isPresent()) {
                throw new RunException("region: is " + region + ", and your AWS provider is for " + theirs.get()
                        + ". Make them the same.");
            }
            return theirs;
        });
    }
}
