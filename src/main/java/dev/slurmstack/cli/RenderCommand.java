package dev.slurmstack.cli;

import static java.util.stream.Collectors.toSet;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.Words;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.preflight.RenderedFiles;
import dev.slurmstack.spec.StackFile;
import dev.slurmstack.tools.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "render",
        description = "Writes the chart values, objects, Nodes, pods and Slurm files of a stack. Secrets are masked.",
        footer = "  slurmstack render stacks/dev.yaml --out rendered")
final class RenderCommand implements Callable<Integer> {
    /** Lists what we wrote, so that the next run removes stale files of ours and no file of the user's. */
    private static final String INDEX = ".rendered";

    @Parameters(paramLabel = "STACK.yaml", description = "The stack file.")
    private Path stack;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "The folder to write to.")
    private Path out;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() {
        Plan plan = Plan.of(StackFile.read(stack));
        ClusterModel model = common.preflight().read(plan).build();
        SortedMap<String, String> files = RenderedFiles.of(plan, model);
        Path index = out.resolve(INDEX);
        if (Files.isRegularFile(index)) {
            Set<String> earlier =
                    TextFiles.read(index, TextFiles.MEBIBYTE).lines().collect(toSet());
            Folders.files(out).stream()
                    .filter(file -> earlier.contains(out.relativize(file).toString()))
                    .forEach(Folders::delete);
        }
        files.forEach((name, text) -> TextFiles.write(out.resolve(name), text));
        TextFiles.write(index, String.join("\n", files.keySet()) + "\n");
        model.notChecked()
                .forEach(gap -> common.err().println("Left out of pods.yaml: " + gap.object() + ": " + gap.reason()));
        model.refusals()
                .forEach(refusal ->
                        common.err().println("Left out of pods.yaml: " + refusal.object() + ": " + refusal.reason()));
        common.out().println("Wrote " + Words.count(files.size(), "file") + " to " + out + ".");
        return model.refusals().isEmpty() ? Slurmstack.FINE : Slurmstack.FAILED;
    }
}
