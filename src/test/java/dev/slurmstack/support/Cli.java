package dev.slurmstack.support;

import dev.slurmstack.cli.Slurmstack;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Home;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;

/** The {@code slurmstack} command, run in this JVM. */
public final class Cli {
    private Cli() {}

    public static Exec.Result run(Object... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        RealParts.helm();
        int status = Slurmstack.run(
                new PrintWriter(out),
                new PrintWriter(err),
                Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Exec.Result(status, out.toString(), err.toString());
    }

    /** The launcher as a process of its own, on the classes under test. */
    public static Exec launcher(String... arguments) {
        return Exec.of(Path.of("slurmstack").toAbsolutePath(), arguments)
                .with(Map.of("SLURMSTACK_CLASSPATH", Home.classPath()))
                .within(Duration.ofMinutes(10));
    }
}
