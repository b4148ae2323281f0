package dev.slurmstack.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.support.Cli;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CasesTest {
    private static final Set<String> ADVISORY =
            Set.of("multi-gpu-default-shm", "two-slurmd-on-one-node", "topology-joins-separate-fabrics");

    static Stream<Path> cases() {
        return Folders.list(Path.of("src/test/resources/cases")).stream().filter(Files::isDirectory);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theFaultIsNamedAndItsMendPasses(Path folder) throws IOException {
        String object = Files.readString(folder.resolve("about.txt"))
                .replaceFirst("(?s).*object: ", "")
                .strip();
        boolean advisory = ADVISORY.contains(folder.getFileName().toString());
        Exec.Result bad = Cli.run(
                "check", "--nodes", folder.resolve("nodes.yaml"), "-f", folder.resolve("bad.yaml"), "--format=json");
        assertThat(bad.status()).isEqualTo(advisory ? 0 : 1);
        assertThat(Stacks.yaml(bad.out()).path("findings").findValuesAsText("object"))
                .containsExactly(object);

        Exec.Result good = Cli.run(
                "check",
                "--nodes",
                folder.resolve("nodes.yaml"),
                "-f",
                folder.resolve("good.yaml"),
                "--format=json",
                "--strict");
        assertThat(good.status()).isZero();
        assertThat(Stacks.yaml(good.out())).isEqualTo(Stacks.yaml("{findings: [], notChecked: []}"));
    }
}
