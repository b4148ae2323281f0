package dev.slurmstack.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.support.Cli;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Home;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command among pipes, terminals, locales and disks. */
class SurroundingsTest {
    private static final String STACK = Stacks.EKS + "  cpu: {instanceType: c7i.large, size: 1}\n";

    @TempDir
    Path folder;

    private Path file(String name, String text) {
        return TextFiles.write(folder.resolve(name), text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-Xms32m", "-XX:+UseSerialGC", "-XX:+UseG1GC"})
    void theUsersJavaOptionsLeaveStandardOutputAlone(String option) {
        Exec.Result result = Cli.launcher("--version")
                .with(Map.of("JAVA_TOOL_OPTIONS", option))
                .run();
        assertThat(result.out().strip()).isEqualTo("slurmstack " + Pins.SLURMSTACK_VERSION);
    }

    @Test
    void aResultThatCannotBeWrittenIsAnError() throws IOException {
        var err = new StringWriter();
        try (var full = new FileOutputStream("/dev/full")) {
            var out = new PrintWriter(full, false, StandardCharsets.UTF_8);
            assertThat(Slurmstack.run(
                            out,
                            new PrintWriter(err),
                            "images",
                            file("s.yaml", STACK).toString()))
                    .isEqualTo(2);
        }
        assertThat(err.toString()).contains("standard output cannot be written");
    }

    @Test
    void aFileThatIsTooLargeIsRefusedByItsSize() throws IOException {
        Path big = folder.resolve("big.yaml");
        try (var sparse = new RandomAccessFile(big.toFile(), "rw")) {
            sparse.setLength(1L << 30);
        }
        assertThat(Cli.run("check", file("s.yaml", STACK), "-f", big).err())
                .contains("larger than the limit of 256 MiB");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"\\e[31mred\": 1", "controller: {image: \"a\\e[31mb:1\"}"})
    void noEscapeOfTheInputReachesTheTerminal(String line) {
        assertThat(Cli.run("check", file("s.yaml", STACK + line + "\n")).output())
                .doesNotContain("\u001b")
                .contains("<U+001B escape>[31m");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "WARNING: This chart is deprecated",
                "WARNING: Kubernetes configuration file is group-readable. Location: /home/a/.kube/config",
                "coalesce.go:286: warning: cannot overwrite table with non table"
            })
    void aWarningOfHelmsAmongManifestsIsNamed(String warning) {
        Path manifests = file("m.yaml", warning + "\n---\n{apiVersion: v1, kind: Namespace, metadata: {name: a}}\n");
        Exec.Result result = Cli.run("check", file("s.yaml", STACK), "-f", manifests);
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("m.yaml:1", warning, "2>&1");
    }

    /** A shell names the folder, since this JVM's own locale may not be able to. */
    @Test
    void aNameThatIsNotAsciiWorksInThePlainLocale() {
        file("s.yaml", STACK);
        String script =
                "name=$(printf 'gr\\303\\266\\303\\237e.yaml'); cp s.yaml \"$name\" && \"$0\" images \"$name\"; status=$?; rm \"$name\"; exit $status";
        Exec.Result result = Exec.of(List.of(
                        "sh",
                        "-c",
                        script,
                        Path.of("slurmstack").toAbsolutePath().toString()))
                .in(folder)
                .with(Map.of("LC_ALL", "C", "SLURMSTACK_CLASSPATH", Home.classPath()))
                .run();
        assertThat(result.out()).as(result.err()).contains("slinkyproject/slurmctld");
    }
}
