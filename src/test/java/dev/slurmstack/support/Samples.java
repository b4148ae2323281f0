package dev.slurmstack.support;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.spec.StackFile;
import dev.slurmstack.tools.Folders;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;

/** The shipped stacks, and those under {@code src/test/resources/stacks} that turn on what the shipped ones leave off. */
public final class Samples {
    private Samples() {}

    /** Their text, by name. */
    public static SortedMap<String, String> all() {
        SortedMap<String, String> all = new TreeMap<>();
        Stacks.shipped().stream().map(Samples::name).forEach(name -> all.put(name, Stacks.text(name)));
        Folders.list(Path.of("src/test/resources/stacks"))
                .forEach(file -> all.put(name(file), TextFiles.read(file, StackFile.MOST_BYTES)));
        return all;
    }

    public static String name(Path file) {
        return file.getFileName().toString().replace(".yaml", "");
    }
}
