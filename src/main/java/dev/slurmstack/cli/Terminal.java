package dev.slurmstack.cli;

import dev.slurmstack.data.Words;
import dev.slurmstack.tools.Toolbox;
import java.util.Map;
import java.util.Optional;

/** Whether a person is watching. Java cannot tell that for one stream, so the launcher says. */
final class Terminal {
    private static final Map<String, String> COLOURS = Map.of(
            "(new )?mandatory|ends running jobs|replaces nodes|loses data|refused by the cluster|Pending|failed",
                    "1;31",
            "(new )?advisory|not checked|restarts daemons|effect unknown|warning|skipped", "33",
            "harmless|passed|fixed (mandatory|advisory)", "32");

    private Terminal() {}

    static boolean showsProgress() {
        return Boolean.getBoolean("slurmstack.stderrIsTerminal");
    }

    static boolean showsColour() {
        Toolbox variables = Toolbox.ofThisProcess();
        return Boolean.getBoolean("slurmstack.stdoutIsTerminal")
                && variables.variable("NO_COLOR").isEmpty()
                && !variables.variable("TERM").equals(Optional.of("dumb"));
    }

    /** Colours the verdict that a line starts with. No other escape sequence gets through. */
    static String painted(String text) {
        String painted = Words.visible(text);
        if (showsColour()) {
            for (Map.Entry<String, String> colour : COLOURS.entrySet()) {
                painted = painted.replaceAll(
                        "(?m)^(" + colour.getKey() + ")(?=  )", "\u001b[" + colour.getValue() + "m$1\u001b[0m");
            }
        }
        return painted;
    }
}
