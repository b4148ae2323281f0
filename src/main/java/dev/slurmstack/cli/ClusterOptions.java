package dev.slurmstack.cli;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.placing.Surveyor;
import dev.slurmstack.plan.ExistingPlan;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.spec.StackFile;
import dev.slurmstack.tools.Tool;
import dev.slurmstack.tools.Toolbox;
import dev.slurmstack.verify.Kubectl;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the commands that reach a deployed cluster share. */
final class ClusterOptions {
    enum Format {
        TEXT,
        JSON
    }

    /** A stack, and the way to its cluster. */
    record Target(Plan plan, Kubectl kubectl) {}

    @CommandLine.Spec(CommandLine.Spec.Target.MIXEE)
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

    boolean isText() {
        return format == Format.TEXT;
    }

    PrintWriter out() {
        return command.commandLine().getOut();
    }

    /** Says which cluster it is about to reach. No date makes a cluster that runs wrong, so the clock is not looked at. */
    Target announced(String doing) {
        PrintWriter err = command.commandLine().getErr();
        Plan plan = Plan.of(StackFile.parse(stack, TextFiles.read(stack, StackFile.MOST_BYTES)), Surveyor.blind());
        String chosen = context.or(() -> plan.existing().map(ExistingPlan::context))
                .orElseThrow(() -> new BadInput(stack
                        + " names no context, and the current one is never assumed. Save `pulumi stack output kubeconfig --show-secrets` in a file, set KUBECONFIG to it, and give --context "
                        + plan.eks().orElseThrow().clusterName() + "."));
        var kubectl =
                new Kubectl(Toolbox.ofThisProcess().require(Tool.KUBECTL, err::println), chosen, plan.namespace());
        kubectl.requireContext();
        (isText() ? out() : err)
                .println(doing + " " + plan.name() + " in the context " + chosen + ", namespace " + plan.namespace()
                        + ".");
        return new Target(plan, kubectl);
    }

    /** The start of a report in JSON. */
    static ObjectNode where(Target target) {
        return obj(
                "context",
                target.kubectl().context(),
                "namespace",
                target.plan().namespace());
    }
}
