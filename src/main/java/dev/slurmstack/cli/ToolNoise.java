package dev.slurmstack.cli;

import dev.slurmstack.data.BadInput;
import java.util.regex.Pattern;

/** What Helm and kubectl print on standard error, which {@code 2>&1} mixes into their manifests. */
final class ToolNoise {
    private static final Pattern LINE = Pattern.compile(
            "(?m)^(?:(?:WARNING|Warning|warning|Error|error): |[a-z_]+\\.go:[0-9]+: |[IWE][0-9]{4} [0-9:.]+ |(?:time=\\S+ )?level=[A-Z]+ ).{0,200}");

    private ToolNoise() {}

    /** The true cause, if the text has such a line. Otherwise the failure as it was. */
    static BadInput explain(String name, String text, BadInput failure) {
        return LINE.matcher(text)
                .results()
                .findFirst()
                .map(
                        line -> new BadInput(
                                name,
                                (int) text.substring(0, line.end()).lines().count(),
                                "\"" + line.group()
                                        + "\" is a warning or an error of Helm's or kubectl's, and no manifest. Drop 2>&1 from the command that wrote this."))
                .orElse(failure);
    }
}
