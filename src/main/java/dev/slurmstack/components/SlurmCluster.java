package dev.slurmstack.components;

import com.pulumi.resources.ComponentResourceOptions;

/**
 * Slurm on the pools that it is given, with its users, its accounting and all else that its arguments turn on. It ends
 * with the gate, which fails {@code up} unless jobs run.
 */
public final class SlurmCluster extends SlurmOutputs {
    public SlurmCluster(String name, SlurmClusterArgs args) {
        this(name, args, ComponentResourceOptions.Empty);
    }

    public SlurmCluster(String name, SlurmClusterArgs args, ComponentResourceOptions options) {
        super(
                "SlurmCluster",
                name,
                Composition.of("SlurmCluster " + name, args.keys(), "", key -> true)
                        .whole(),
                options);
        register(scope -> {
            // The cluster was declared before the claims and the Secrets that Slurm is said to find there.
            composition
                    .plan()
                    .existing()
                    .ifPresent(existing -> scope.component(
                            "ExistingObjects",
                            "assumed",
                            composition.bundle("existing").inputs()));
            composition.plan().declare(scope, "", bundle -> declared.add(bundle.key()));
        });
        warnOfWhatTheGateFound();
    }
}
