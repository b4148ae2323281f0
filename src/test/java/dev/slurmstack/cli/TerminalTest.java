package dev.slurmstack.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.data.Words;
import dev.slurmstack.support.Cli;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.tools.Exec;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

class TerminalTest {
    private static final String ESCAPE = "\u001b[";

    @ParameterizedTest
    @org.junit.jupiter.params.provider.ValueSource(strings = {"rehearse", "check", "render", "diff", "init"})
    void everyCommandHasHelpWithAnExample(String command) {
        assertThat(Cli.run("--help").out()).contains("  " + command + " ");
        Exec.Result help = Cli.run(command, "--help");
        assertThat(help.status()).isZero();
        assertThat(help.out())
                .contains("Example:\n  slurmstack " + command + " ")
                .doesNotContain(ESCAPE);
    }

    @Test
    void colourAppearsOnlyOnATerminal() {
        Exec piped = Cli.launcher("diff", "/dev/null", "stacks/dev.yaml").with(Map.of("TERM", "xterm", "NO_COLOR", ""));
        Exec onTerminal = Exec.of(
                        RealParts.program("script"),
                        "--quiet",
                        "--command",
                        piped.command().stream().map(Words::shellWord).collect(Collectors.joining(" ")),
                        "/dev/null")
                .withOnly(piped.environment());
        assertThat(piped.run().output()).contains("harmless").doesNotContain(ESCAPE);
        assertThat(onTerminal.run().output()).contains(ESCAPE + "32mharmless");
        assertThat(onTerminal.with(Map.of("NO_COLOR", "1")).run().output())
                .contains("harmless")
                .doesNotContain(ESCAPE);
    }
}
