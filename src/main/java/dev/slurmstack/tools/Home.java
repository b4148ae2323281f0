package dev.slurmstack.tools;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;

/** Where this copy of slurmstack is. */
public final class Home {
    private Home() {}

    /** The folder of the launcher and of {@code policies/}. */
    public static Path folder() {
        return Path.of(System.getProperty("slurmstack.home", "")).toAbsolutePath();
    }

    public static String classPath() {
        return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(joining(File.pathSeparator));
    }

    public static Path java() {
        return Path.of(System.getProperty("java.home"), "bin", "java");
    }
}
