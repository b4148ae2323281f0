package dev.slurmstack.spec;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.YamlReader;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * A stack file that has been read and found valid.
 *
 * @param path where it is; paths inside it are relative to its folder
 * @param lines the line of each key, by its dotted path
 */
public record StackFile(Path path, StackSpec spec, Map<String, Integer> lines) {
    public static final int MOST_BYTES = 4 * TextFiles.MEBIBYTE;

    /** @throws BadInput with every mistake of the file */
    public static StackFile read(Path path) {
        return parse(path, TextFiles.read(path, MOST_BYTES));
    }

    /** Reads text as if it were the file at the path. */
    public static StackFile parse(Path path, String text) {
        var mistakes = new Mistakes(path.toString());
        Optional<StackSpec> spec =
                new Binder(mistakes).record(StackSpec.class, YamlReader.document(path.toString(), text), "");
        spec.ifPresent(read -> {
            new ClusterChecks(read, mistakes).run();
            new PoolChecks(read, mistakes).run();
        });
        mistakes.throwIfAny();
        return new StackFile(path, spec.orElseThrow(), mistakes.lines());
    }

    /** The line of the key, or of the nearest section above it that the file has. */
    public int lineOf(String key) {
        return Mistakes.lineOf(key, lines);
    }
}
