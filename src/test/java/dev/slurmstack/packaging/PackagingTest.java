package dev.slurmstack.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.charts.Pins;
import dev.slurmstack.support.GitRepository;
import dev.slurmstack.support.ProjectFiles;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What users get, outside the checkout and with nothing of the test's class path. */
@Tag("packaging")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PackagingTest {
    private Path folder;
    private Path clone;
    private Path unpacked;

    private static String succeeds(Path where, String line) {
        Exec.Result result = Exec.of(List.of("bash", "-ec", line))
                .in(where)
                .with(Map.of("SLURMSTACK_CLASSPATH", ""))
                .within(Duration.ofMinutes(10))
                .run();
        assertThat(result.status()).as("%s:%n%s", line, result.output()).isZero();
        return result.output();
    }

    @BeforeAll
    void cloneAndPackage(@TempDir Path temporary) throws IOException {
        folder = temporary;
        // The files as they are now, committed or not.
        Path origin = Files.createDirectory(folder.resolve("origin"));
        ProjectFiles.copyTo(origin);
        GitRepository.at(origin).commit();
        clone = folder.resolve("a clone");
        new GitRepository(folder).git("clone", "--quiet", origin.toUri().toString(), clone.toString());
        succeeds(
                origin,
                "./mvnw --quiet -Dmaven.test.skip package && test -f target/slurmstack.jar && tar -xzf target/slurmstack-*.tar.gz -C ..");
        Folders.delete(origin);
        unpacked = folder.resolve("slurmstack-" + Pins.SLURMSTACK_VERSION);
    }

    @Test
    void aCloneBuildsItselfAndStaysClean() {
        assertThat(succeeds(clone, "./slurmstack check stacks/npu.yaml")).contains("0 mandatory");
        assertThat(new GitRepository(clone).git("status", "--porcelain")).isEmpty();
    }

    @Test
    void theArchiveRehearsesFromAnotherFolderThroughALink() throws IOException {
        Files.createSymbolicLink(folder.resolve("linked"), unpacked.resolve("slurmstack"));
        assertThat(succeeds(folder, "./linked rehearse slurmstack-*/stacks/elastic.yaml"))
                .contains("Rehearsal passed");
        assertThat(unpacked.resolve(".build")).doesNotExist();
    }

    @Test
    void aNewProjectBuildsPassesCheckAndRehearses() {
        succeeds(folder, "slurmstack-*/slurmstack init 'new project'");
        Path project = folder.resolve("new project");
        succeeds(project, "./mvnw --quiet package");
        assertThat(succeeds(project, "./slurmstack check stacks/dev.yaml")).contains("0 mandatory, 0 advisory");
        assertThat(succeeds(project, "./slurmstack rehearse stacks/dev.yaml")).contains("Rehearsal passed");
    }
}
