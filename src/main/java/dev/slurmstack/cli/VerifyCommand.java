package dev.slurmstack.cli;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.spec.ExistingSpec;
import dev.slurmstack.spec.StackFile;
import dev.slurmstack.tools.Tool;
import dev.slurmstack.tools.Toolbox;
import dev.slurmstack.verify.Kubectl;
import dev.slurmstack.verify.Verdict;
import dev.slurmstack.verify.Verifier;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "verify",
        description =
                "Runs short jobs on a deployed cluster, to check all that its stack file turns on. It uses idle nodes only.",
        footer = "  slurmstack verify stacks/kind.yaml")
final class VerifyCommand implements Callable<Integer> {
    enum Format {
        TEXT,
        JSON
    }

    @CommandLine.Spec
    private CommandLine.Model.CommandSpec command;

    @Parameters(paramLabel = "STACK.yaml", description = "The stack file.")
    private Path stack;

    @Option(
            names = "--context",
            paramLabel = "C",
            description = "The kubeconfig context of the cluster. Default: the file's existing.context.")
    private Optional<String> context = Optional.empty();

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    private Format format = Format.TEXT;

    @Override
    public Integer call() {
        PrintWriter out = command.commandLine().getOut();
        PrintWriter err = command.commandLine().getErr();
        StackFile file = StackFile.read(stack);
        Plan plan = Plan.of(file);
        String chosen = context.or(() -> file.spec().existing().map(ExistingSpec::context))
                .orElseThrow(() -> new BadInput(stack
                        + " names no context, and the current one is never assumed. Save `pulumi stack output kubeconfig --show-secrets` in a file, set KUBECONFIG to it, and give --context "
                        + plan.eks().orElseThrow().clusterName() + "."));
        var kubectl =
                new Kubectl(Toolbox.ofThisProcess().require(Tool.KUBECTL, err::println), chosen, plan.namespace());
        kubectl.requireContext();
        (format == Format.TEXT ? out : err)
                .println("Verifying " + plan.name() + " in the context " + chosen + ", namespace " + plan.namespace()
                        + ".");

        List<Verdict> verdicts = new ArrayList<>();
        new Verifier(plan, kubectl, verdict -> {
                    verdicts.add(verdict);
                    if (format == Format.TEXT) {
                        out.println(Terminal.painted(verdict.text()));
                    }
                })
                .run();
        Map<Verdict.Status, Long> counts =
                verdicts.stream().collect(Collectors.groupingBy(Verdict::status, TreeMap::new, Collectors.counting()));
        out.println(
                format == Format.TEXT
                        ? counts.entrySet().stream()
                                .map(count -> count.getKey() + ": " + count.getValue())
                                .collect(joining(", ", "\n", ""))
                        : obj(
                                        "context",
                                        chosen,
                                        "namespace",
                                        plan.namespace(),
                                        "checks",
                                        verdicts.stream().map(Verdict::toJson).toList())
                                .toPrettyString());
        return counts.containsKey(Verdict.Status.FAILED) ? Slurmstack.FAILED : Slurmstack.FINE;
    }
}
