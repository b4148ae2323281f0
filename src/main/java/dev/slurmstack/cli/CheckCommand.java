package dev.slurmstack.cli;

import dev.slurmstack.plan.Plan;
import dev.slurmstack.policy.rules.Report;
import dev.slurmstack.spec.StackFile;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Runs every rule on a stack file, with no engine.",
        footer = "  slurmstack check stacks/dev.yaml --format json")
final class CheckCommand implements Callable<Integer> {
    enum Format {
        TEXT,
        JSON
    }

    @Parameters(paramLabel = "STACK.yaml", description = "The stack file.")
    private Path stack;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    private Format format = Format.TEXT;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() {
        Report report = common.preflight().check(Plan.of(StackFile.read(stack)));
        common.out().println(format == Format.JSON ? report.toJson().toPrettyString() : report.text());
        return report.refuses() ? Slurmstack.FAILED : Slurmstack.FINE;
    }
}
