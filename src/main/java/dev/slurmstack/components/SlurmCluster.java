package dev.slurmstack.components;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.pulumi.exceptions.RunException;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.data.Json;
import java.util.List;
import java.util.stream.Stream;

/**
 * Slurm on the pools that it is given, with its users, its accounting and all else that its arguments turn on. It ends
 * with the gate, which fails {@code up} unless jobs run.
 */
public final class SlurmCluster extends SlurmOutputs {
    public SlurmCluster(String name, SlurmClusterArgs args) {
        this(name, args, ComponentResourceOptions.Empty);
    }

    public SlurmCluster(String name, SlurmClusterArgs args, ComponentResourceOptions options) {
        super("SlurmCluster", name, composed(name, args), options);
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

    private static Composition composed(String name, SlurmClusterArgs args) {
        ObjectNode keys = args.keys();
        List<String> tooLate = Stream.of(
                        "images", "values.cert-manager", "values.slurm-operator", "values.slurm-operator-crds")
                .filter(key -> keys.has("slinky") && !Json.at(keys, key).isMissingNode())
                .toList();
        if (!tooLate.isEmpty()) {
            throw new RunException(
                    "SlurmCluster " + name + " is given an operator, which " + String.join(" and ", tooLate)
                            + " would not reach. Set that on the SlinkyOperator: it holds here too.");
        }
        return Composition.of("SlurmCluster " + name, keys, "", key -> true).whole();
    }
}
