package dev.slurmstack.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.support.Cli;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CasesTest {
    static Stream<Path> cases() {
        return Folders.list(Path.of("src/test/resources/cases")).stream().filter(Files::isDirectory);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theFaultIsNamedAndItsMendPasses(Path folder) throws IOException {
        String about = Files.readString(folder.resolve("about.txt"));
        String object = field(about, "object");
        String level = field(about, "level");
        Exec.Result bad = Cli.run(
                "check", "--nodes", folder.resolve("nodes.yaml"), "-f", folder.resolve("bad.yaml"), "--format=json");
        assertThat(bad.status()).isEqualTo(level.equals("advisory") ? 0 : 1);
        assertThat(Stacks.yaml(bad.out()).path("findings").findValuesAsText("object"))
                .containsExactly(object);
        assertThat(Stacks.yaml(bad.out()).path("findings").findValuesAsText("level"))
                .containsExactly(level);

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

    private static String field(String about, String name) {
        return about.lines()
                .filter(line -> line.startsWith(name + ": "))
                .map(line -> line.substring(name.length() + 2).strip())
                .findFirst()
                .orElseThrow();
    }
}
