package dev.slurmstack.spec;

import java.util.Optional;

/** A cluster that something else provides. */
public record ExistingSpec(
        @Key(value = "The kubeconfig context that reaches the cluster.", form = Form.LINE, inJava = Key.InJava.OPTIONAL)
        String context,

        @Key(value = "The text of a kubeconfig that reaches it.", late = true, inJava = Key.InJava.ONLY)
        Optional<String> kubeconfig,

        @Key(
                value =
                        "A namespace of yours to run Slurm in. It is never created or deleted. Default: a new namespace, `slurm-<name>`.",
                form = Form.NAMESPACE)
        Optional<String> namespace,

        @Key(
                value =
                        "A StorageClass of yours, for the volume that holds the controller's state. Default: the cluster's default class.",
                form = Form.OBJECT,
                late = true)
        Optional<String> storageClass,

        @Key(
                "Set this if the cluster's API server runs the ExtendedResourceToleration admission plugin. The checks then count the tolerations that it adds.")
        boolean extendedResourceToleration) {}
