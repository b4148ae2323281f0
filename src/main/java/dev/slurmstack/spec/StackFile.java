package dev.slurmstack.spec;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.YamlReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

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
        return parse(path, TextFiles.read(path, MOST_BYTES), Files::exists, Optional.of(Instant.now()));
    }

    /** Reads text as if it were the file at the path. Neither the disk nor the clock is looked at. */
    public static StackFile parse(Path path, String text) {
        return parse(path, text, chart -> true, Optional.empty());
    }

    static StackFile parse(Path path, String text, Predicate<Path> exists, Optional<Instant> now) {
        var mistakes = new Mistakes(path.toString());
        Optional<StackSpec> spec =
                new Binder(mistakes).record(StackSpec.class, YamlReader.document(path.toString(), text), "");
        spec.ifPresent(read -> {
            new ClusterChecks(read, mistakes).run();
            new PoolChecks(read, now, mistakes).run();
            new RoleChecks(read, mistakes).run();
            new SlurmChecks(read, mistakes).run();
            new FeatureChecks(read, mistakes).run();
            read.topology().ifPresent(topology -> new TopologyChecks(read, topology, mistakes).run());
            read.releases()
                    .forEach((name, release) -> mistakes.addIf(
                            release.isLocal() && !exists.test(path.resolveSibling(release.chart())),
                            "releases." + name + ".chart",
                            "there is no chart at "
                                    + path.resolveSibling(release.chart()).normalize()
                                    + ". The path starts at the stack file's folder."));
        });
        mistakes.throwIfAny();
        return new StackFile(path, spec.orElseThrow(), mistakes.lines());
    }

    /** The line of the key, or of the nearest section above it that the file has. */
    public int lineOf(String key) {
        return Mistakes.lineOf(key, lines);
    }
}
