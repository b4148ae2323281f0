package dev.slurmstack.cli;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Words;
import dev.slurmstack.scaffold.NewProject;
import dev.slurmstack.scaffold.StackFromNodes;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "init",
        description =
                "Writes a small project that depends on this library: a stack file, the policy pack and the workflows.",
        footer = {"  slurmstack init my-cluster", "  slurmstack init my-cluster --from-nodes nodes.yaml --context lab"})
final class InitCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", description = "The project's folder. No file in it is ever overwritten.")
    private Path folder;

    @Option(
            names = "--from-nodes",
            paramLabel = "NODES",
            description =
                    "The output of `kubectl get nodes -o yaml`, or - for standard input. The stack gets its pools from it.")
    private Optional<String> nodes = Optional.empty();

    @Option(
            names = "--context",
            paramLabel = "CONTEXT",
            description = "With --from-nodes: the kubeconfig context that reaches those nodes.")
    private Optional<String> context = Optional.empty();

    @CommandLine.Spec
    private CommandLine.Model.CommandSpec command;

    @Override
    public Integer call() {
        if (context.isPresent() && nodes.isEmpty()) {
            throw new BadInput("--context is for a cluster that exists. Add --from-nodes.");
        }
        int files = NewProject.write(
                folder,
                nodes.map(name -> StackFromNodes.write(CheckCommand.shown(name), CheckCommand.text(name), context)));
        command.commandLine()
                .getOut()
                .println("Wrote " + Words.count(files, "file") + ". Edit stacks/dev.yaml, then:\n  cd "
                        + Words.shellWord(folder.toString()) + "\n  ./slurmstack rehearse stacks/dev.yaml");
        return Slurmstack.FINE;
    }
}
