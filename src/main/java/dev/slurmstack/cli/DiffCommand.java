package dev.slurmstack.cli;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.diff.JsonReport;
import dev.slurmstack.diff.MarkdownReport;
import dev.slurmstack.diff.Side;
import dev.slurmstack.diff.StackDiff;
import dev.slurmstack.diff.TextReport;
import dev.slurmstack.preflight.Preflight;
import dev.slurmstack.spec.StackFile;
import dev.slurmstack.tools.Sandbox;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        description =
                "Shows what a change to a stack file does to the cluster, its jobs, its data and its bill. It needs no credentials.",
        footer = {"  slurmstack diff main:stacks/prod.yaml stacks/prod.yaml --format markdown"})
final class DiffCommand implements Callable<Integer> {
    enum Format {
        TEXT,
        MARKDOWN,
        JSON
    }

    @Parameters(
            index = "0",
            paramLabel = "OLD",
            description = "The stack file as it is deployed: a file, git-ref:path, or /dev/null for a new stack.")
    private String before;

    @Parameters(index = "1", paramLabel = "NEW", description = "The stack file as it would be, in the same forms.")
    private String after;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default), markdown or json.")
    private Format format = Format.TEXT;

    @Option(
            names = "--acknowledge",
            description =
                    "On a protected stack, accept changes that end jobs, replace nodes, lose data or are refused.")
    private boolean acknowledge;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() {
        try (var sandbox = new Sandbox()) {
            StackDiff diff = compare(sandbox);
            common.out()
                    .println(
                            switch (format) {
                                case TEXT -> Terminal.painted(TextReport.of(diff));
                                case MARKDOWN -> MarkdownReport.of(diff);
                                case JSON -> JsonReport.of(diff).toPrettyString();
                            });
            return diff.fails() ? Slurmstack.FAILED : Slurmstack.FINE;
        }
    }

    private StackDiff compare(Sandbox sandbox) {
        Preflight preflight = common.preflight();
        Supplier<Optional<Side>> next =
                () -> new StackSource(after, sandbox, "new").read(false).map(file -> Side.of(file, preflight));
        try {
            Optional<StackFile> old = new StackSource(before, sandbox, "old").read(true);
            return new StackDiff(old.map(file -> Side.of(file, preflight)), next.get(), acknowledge);
        } catch (StackSource.Invalid e) {
            return StackDiff.fromInvalid(
                    e.getMessage(), next.get().orElseThrow(() -> new BadInput(e.getMessage())), acknowledge);
        }
    }
}
