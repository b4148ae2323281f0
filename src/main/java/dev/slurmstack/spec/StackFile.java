package dev.slurmstack.spec;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Flaw;
import dev.slurmstack.data.Problem;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A stack file that has been read and found valid.
 *
 * @param path where it is; paths inside it are relative to its folder
 * @param lines the line of each key, by its dotted path
 * @param files the file that has that line: this one, or one that it names
 * @param flaws internal: its faults that do not stop a plan
 */
public record StackFile(
        Path path, StackSpec spec, Map<String, Integer> lines, Map<String, String> files, List<Flaw> flaws) {
    public static final int MOST_BYTES = 4 * TextFiles.MEBIBYTE;

    public StackFile(Path path, StackSpec spec, Map<String, Integer> lines, Map<String, String> files) {
        this(path, spec, lines, files, List.of());
    }

    /** @throws BadInput with every mistake of the file */
    public static StackFile read(Path path) {
        return parse(path, TextFiles.read(path, MOST_BYTES), FileSource.DISK, Files::exists);
    }

    /** Reads text as if it were the file at the path. The charts that it names need not be there. */
    public static StackFile parse(Path path, String text) {
        return parse(path, text, FileSource.DISK);
    }

    /** Internal: the same, with the files that it names from another source than the disk. */
    public static StackFile parse(Path path, String text, FileSource source) {
        return parse(path, text, source, chart -> true);
    }

    private static StackFile parse(Path path, String text, FileSource source, Predicate<Path> exists) {
        var places = new Places(source.name(path), text);
        return bind(path, new Layers(path, source, places).keys(text), new Mistakes(places), exists, Stream::of);
    }

    /** Internal: a file's keys, with those of the files that it names. */
    public static JsonNode keysOf(Path path) {
        String text = TextFiles.read(path, MOST_BYTES);
        return new Layers(path, FileSource.DISK, new Places(path.toString(), text))
                .keys(text)
                .toJson();
    }

    /**
     * Internal: the same keys and the same checks, for what a program has built.
     *
     * @param told each mistake as the caller words it; none for one that is no concern of the caller's
     */
    public static StackFile ofArguments(Path path, JsonNode keys, Function<Problem, Stream<Problem>> told) {
        return bind(path, Yaml.of(keys), new Mistakes(new Places("", "")), Files::exists, told);
    }

    private static StackFile bind(
            Path path, Yaml keys, Mistakes mistakes, Predicate<Path> exists, Function<Problem, Stream<Problem>> told) {
        Optional<StackSpec> spec = new Binder(mistakes).record(StackSpec.class, keys, "");
        spec.ifPresent(read -> {
            new ClusterChecks(read, mistakes).run();
            new PoolChecks(read, mistakes).run();
            new PodChecks(read, mistakes).run();
            new SlurmChecks(read, mistakes).run();
            new TextChecks(read, mistakes).run();
            Sections.all(Section.class).forEach(section -> section.check(read, mistakes));
            read.paths()
                    .forEach((key, named) -> mistakes.addIf(
                            !exists.test(path.resolveSibling(named)),
                            key,
                            "there is no " + key.replaceFirst(".*\\.", "") + " at "
                                    + path.resolveSibling(named).normalize()
                                    + ". The path starts at the stack file's folder."));
        });
        List<Problem> problems = mistakes.problems().stream().flatMap(told).toList();
        if (!problems.isEmpty()) {
            throw new BadInput(problems);
        }
        return new StackFile(path, spec.orElseThrow(), mistakes.lines(), mistakes.files(), mistakes.flaws());
    }

    /** The line of the key, or of the nearest section above it that the file has. */
    public int lineOf(String key) {
        return Mistakes.nearest(key, lines, 1);
    }

    /** The file that has that line. */
    public String fileOf(String key) {
        return Mistakes.nearest(key, files, path.toString());
    }
}
