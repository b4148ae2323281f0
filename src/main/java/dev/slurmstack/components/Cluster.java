package dev.slurmstack.components;

import com.pulumi.core.Output;
import com.pulumi.kubernetes.Provider;

/** A Kubernetes cluster that the other components deploy to. */
public interface Cluster {
    /** The provider that reaches it. */
    Provider kubernetes();

    /** A secret. */
    Output<String> kubeconfig();
}
