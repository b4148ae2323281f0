package dev.slurmstack.spec;

import java.util.Optional;

/** A cluster that something else provides. */
public record ExistingSpec(
        @Key(value = "The kubeconfig context that reaches it.", form = Form.LINE, inJava = Key.InJava.OPTIONAL)
        String context,

        @Key(value = "The text of a kubeconfig that reaches it.", late = true, inJava = Key.InJava.ONLY)
        Optional<String> kubeconfig,

        @Key(
                value =
                        "A namespace that exists, for Slurm. It is never created or deleted. Default: we create `slurm-<name>`.",
                form = Form.NAMESPACE)
        Optional<String> namespace,

        @Key(
                value = "A StorageClass that exists, for the controller's state. Default: the cluster's default class.",
                form = Form.OBJECT,
                late = true)
        Optional<String> storageClass,

        @Key("Whether its API server runs the ExtendedResourceToleration admission plugin.")
        boolean extendedResourceToleration) {}
