package dev.slurmstack.cli;

import dev.slurmstack.data.TextFiles;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;

/** Runs each form of {@code check} once, so that the launcher learns which classes to put in its archive. */
public final class WarmUp {
    private WarmUp() {}

    /** Takes a stack file, and a folder to write in. */
    public static void main(String[] arguments) {
        String sample = TextFiles.write(
                        Path.of(arguments[1], "sample.yaml"), TextFiles.resource(WarmUp.class, "warm-up.yaml"))
                .toString();
        var out = new PrintWriter(Writer.nullWriter());
        var err = new PrintWriter(System.err);
        Slurmstack.run(out, err, "check", "--offline", arguments[0]);
        Slurmstack.run(out, err, "check", "--offline", "--nodes", sample, "-f", sample);
        Slurmstack.run(out, err, "check", "--offline", "--format", "json", "-f", sample);
    }
}
