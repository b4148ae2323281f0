package dev.slurmstack.cli;

import dev.slurmstack.data.Words;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.preflight.RenderedFiles;
import dev.slurmstack.spec.StackFile;
import java.nio.file.Path;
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
    @Parameters(paramLabel = "STACK.yaml", description = "The stack file.")
    private Path stack;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "The folder to write to.")
    private Path out;

    @Mixin
    private CommonOptions common;

    @Override
    public Integer call() {
        Plan plan = common.preflight().plan(StackFile.read(stack));
        ClusterModel model = common.preflight().read(plan).build();
        SortedMap<String, String> files = RenderedFiles.of(plan, model);
        new RenderFolder(out).replaceWith(files);
        plan.chartsNotHad()
                .forEach(why ->
                        common.err().println(why + " The values written are a guess, which `up` refuses to send."));
        model.notChecked().forEach(gap -> common.err().println(leftOut(gap.object(), gap.reason())));
        model.refusals().forEach(refusal -> common.err().println(leftOut(refusal.object(), refusal.reason())));
        common.out().println("Wrote " + Words.count(files.size(), "file") + " to " + out + ".");
        return model.refusals().isEmpty() ? Slurmstack.FINE : Slurmstack.FAILED;
    }

    private static String leftOut(String object, String reason) {
        return Words.visible("Left out of pods.yaml: " + object + ": " + reason);
    }
}
