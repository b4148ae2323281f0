package dev.slurmstack.cli;

import dev.slurmstack.data.Words;
import dev.slurmstack.scaffold.NewProject;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "init",
        description =
                "Writes a small project that depends on this library: a stack file, the policy pack and the workflows.",
        footer = "  slurmstack init my-cluster")
final class InitCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", description = "The project's folder. No file in it is ever overwritten.")
    private Path folder;

    @CommandLine.Spec
    private CommandLine.Model.CommandSpec command;

    @Override
    public Integer call() {
        int files = NewProject.write(folder);
        command.commandLine()
                .getOut()
                .println("Wrote " + Words.count(files, "file") + ". Edit stacks/dev.yaml, then:\n  cd "
                        + Words.shellWord(folder.toString()) + "\n  ./slurmstack rehearse stacks/dev.yaml");
        return Slurmstack.FINE;
    }
}
