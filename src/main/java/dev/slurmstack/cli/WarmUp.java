package dev.slurmstack.cli;

import dev.slurmstack.data.TextFiles;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;

/** Runs each form of {@code check} once, so that the launcher learns which classes to put in its archive. */
public final class WarmUp {
    /** Enough for the sample to be read in parts. */
    private static final int COPIES = 50;

    private WarmUp() {}

    /** Takes a stack file, and a folder to write in. */
    public static void main(String[] arguments) {
        String objects = TextFiles.resource(WarmUp.class, "warm-up.yaml");
        String sample = TextFiles.write(Path.of(arguments[1], "sample.yaml"), (objects + "---\n").repeat(COPIES))
                .toString();
        var out = new PrintWriter(Writer.nullWriter());
        var err = new PrintWriter(System.err);
        Slurmstack.run(out, err, "check", "--offline", arguments[0]);
        Slurmstack.run(out, err, "check", "--offline", "--nodes", sample, "-f", sample);
        Slurmstack.run(out, err, "check", "--offline", "--format", "json", "-f", sample);
    }
}
