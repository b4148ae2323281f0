package dev.slurmstack.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.support.Cli;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitTest {
    @TempDir
    Path folder;

    @Test
    void aNewProjectHasAStackThatHoldsAndAllThatItsWorkflowsUse() throws IOException {
        Path project = folder.resolve("My Cluster");
        assertThat(Cli.run("init", project).status()).isZero();

        assertThat(Cli.run("check", project.resolve("stacks/dev.yaml")).out())
                .startsWith("not checked  AWS account\n")
                .endsWith("0 mandatory, 0 advisory, 1 not checked.\n");
        assertThat(project.resolve("Pulumi.dev.yaml")).content().contains("my-cluster:stackFile");
        Stream.of("slurmstack", "mvnw", "policies/mvn-launcher")
                .forEach(script -> assertThat(project.resolve(script)).isExecutable());
        assertThat(Folders.files(project.resolve(".github")))
                .map(project::relativize)
                .containsExactlyElementsOf(Folders.files(Path.of(".github")));
    }

    @Test
    void noFileIsOverwritten() {
        Path theirs = TextFiles.write(folder.resolve("stacks/dev.yaml"), "theirs");
        Exec.Result result = Cli.run("init", folder);
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("has stacks/dev.yaml already");
        assertThat(Folders.files(folder)).containsExactly(theirs);
        assertThat(theirs).hasContent("theirs");
        assertThat(Cli.run("init", theirs).err()).contains("is a file");
    }
}
