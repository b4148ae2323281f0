package dev.slurmstack.policy;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.kube.Manifests;
import dev.slurmstack.policy.read.ManifestReader;
import dev.slurmstack.policy.read.ModelBuilder;
import dev.slurmstack.policy.rules.PolicyConfig;
import dev.slurmstack.policy.rules.Report;
import dev.slurmstack.policy.rules.Rules;
import java.nio.file.Path;

/** Applies the configuration to a model, and runs the rules. The program, {@code check} and the pack all go through it. */
public final class Judge {
    private Judge() {}

    public static Report judge(ModelBuilder model, PolicyConfig config) {
        config.nodes().ifPresent(nodes -> {
            if (nodes.isTextual()) {
                ManifestReader.readNodes(
                        nodes.textValue(), TextFiles.read(Path.of(nodes.textValue()), Manifests.MOST_BYTES), model);
            } else {
                ManifestReader.readNodes("pod-placement.nodes", nodes.toString(), model);
            }
        });
        if (config.extendedResourceToleration()) {
            model.extendedResourceToleration();
        }
        return Rules.check(model.build(), config);
    }
}
