package dev.slurmstack.cli;

import dev.slurmstack.data.Words;
import dev.slurmstack.feature.releases.ReleasesFeature;
import dev.slurmstack.placing.Surveyor;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.spec.StackFile;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "images",
        description =
                "Prints every image of a stack as `source target`, where the target is its copy in images.registry.",
        footer =
                "  slurmstack images stacks/dev.yaml | while read -r from to; do skopeo copy --all docker://$from docker://$to; done")
final class ImagesCommand implements Callable<Integer> {
    @Parameters(paramLabel = "STACK.yaml", description = "The stack file.")
    private Path stack;

    @CommandLine.Spec
    private CommandLine.Model.CommandSpec command;

    @Override
    public Integer call() {
        StackFile file = StackFile.read(stack);
        Plan plan = Plan.of(file, Surveyor.blind());
        plan.images().forEach((source, target) -> command.commandLine().getOut().println(source + " " + target));
        if (file.spec().images().registry().isEmpty()) {
            command.commandLine().getErr().println(stack + " sets no images.registry, so each target is its source.");
        } else if (!ReleasesFeature.of(file.spec()).isEmpty()) {
            command.commandLine()
                    .getErr()
                    .println("Not listed: the images of "
                            + Words.some(ReleasesFeature.of(file.spec()).keySet())
                            + ". Set the images of a chart under `releases` in its own values.");
        }
        return Slurmstack.FINE;
    }
}
