package dev.slurmstack.conformance;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.rehearsal.EngineRun;
import dev.slurmstack.rehearsal.Stage;
import dev.slurmstack.support.ProjectFiles;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.tools.Exec;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A copy of the project's files with nothing built, and a user's shell in it. */
record Clone(Path folder, Stage stage) {
    static Clone of(Stage stage) throws IOException {
        Path folder = stage.sandbox().folder("clone");
        ProjectFiles.copyTo(folder);
        return new Clone(folder, stage);
    }

    /** What a user has beyond the stage: Maven's cache, a yes to the prompt, and no class path of ours. */
    private Map<String, String> variables() {
        return Map.of(
                "SLURMSTACK_CLASSPATH", "",
                "MAVEN_USER_HOME", RealParts.TOOLS.home().resolve(".m2").toString(),
                "PULUMI_SKIP_CONFIRMATIONS", "true");
    }

    Exec.Result shell(String line) {
        return stage.sandbox()
                .run(Exec.of(List.of("bash", "-ec", line))
                        .in(folder)
                        .withOnly(stage.environment())
                        .with(variables())
                        .within(Duration.ofMinutes(15)));
    }

    EngineRun pulumi(String arguments) {
        return stage.engine(folder, variables()).run(List.of(arguments.split(" ")));
    }

    /** The lines of the first code block under "Deploy". */
    List<String> readmeCommands() {
        String readme = TextFiles.read(folder.resolve("README.md"), TextFiles.MEBIBYTE);
        return readme.substring(readme.indexOf("## Deploy"))
                .split("```")[1]
                .lines()
                .skip(1)
                .toList();
    }
}
