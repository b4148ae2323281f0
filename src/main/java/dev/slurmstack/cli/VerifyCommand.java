package dev.slurmstack.cli;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;

import dev.slurmstack.verify.Verdict;
import dev.slurmstack.verify.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "verify",
        description =
                "Runs short jobs on a deployed cluster, to check all that its stack file turns on. It uses idle nodes only.",
        footer = "  slurmstack verify stacks/kind.yaml")
final class VerifyCommand implements Callable<Integer> {
    @Mixin
    private ClusterOptions cluster;

    @Override
    public Integer call() {
        ClusterOptions.Target target = cluster.announced("Verifying");
        List<Verdict> verdicts = new ArrayList<>();
        new Verifier(target.plan(), target.kubectl(), verdict -> {
                    verdicts.add(verdict);
                    if (cluster.isText()) {
                        cluster.out().println(Terminal.painted(verdict.text()));
                    }
                })
                .run();
        Map<Verdict.Status, Long> counts =
                verdicts.stream().collect(Collectors.groupingBy(Verdict::status, TreeMap::new, Collectors.counting()));
        cluster.out()
                .println(
                        cluster.isText()
                                ? counts.entrySet().stream()
                                        .map(count -> count.getKey() + ": " + count.getValue())
                                        .collect(joining(", ", "\n", ""))
                                : ClusterOptions.where(target)
                                        .setAll(obj(
                                                "checks",
                                                verdicts.stream()
                                                        .map(Verdict::toJson)
                                                        .toList()))
                                        .toPrettyString());
        return counts.containsKey(Verdict.Status.FAILED) ? Slurmstack.FAILED : Slurmstack.FINE;
    }
}
