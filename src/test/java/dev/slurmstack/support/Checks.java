package dev.slurmstack.support;

import static java.util.stream.Collectors.joining;

import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.policy.Judge;
import dev.slurmstack.policy.read.ManifestReader;
import dev.slurmstack.policy.read.ModelBuilder;
import dev.slurmstack.policy.rules.PolicyConfig;
import dev.slurmstack.policy.rules.Report;
import java.util.List;
import java.util.stream.Stream;

/** The rules on objects that a test writes out. */
public final class Checks {
    private Checks() {}

    public static Report of(List<KubeObject> objects) {
        var model = new ModelBuilder();
        ManifestReader.read(
                "test.json",
                objects.stream().map(object -> object.json().toString()).collect(joining("\n")),
                model);
        return Judge.judge(model, PolicyConfig.DEFAULTS);
    }

    public static List<String> summary(Report report) {
        return Stream.concat(
                        report.findings().stream()
                                .map(finding -> finding.level() + " " + finding.rule() + " " + finding.object()),
                        report.notChecked().stream().map(gap -> "not checked " + gap.object()))
                .distinct()
                .toList();
    }
}
