package dev.slurmstack.cli;

import static java.util.stream.Collectors.toSet;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Problem;
import dev.slurmstack.data.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The folder of {@code render}. Its index lists what we wrote, so that the next run replaces that and nothing else. */
record RenderFolder(Path folder) {
    private static final String INDEX = ".rendered";

    /** The index is a file like any other, so a line that could lead elsewhere counts for nothing. */
    private static final Pattern OUR_NAME = Pattern.compile("(values/|slurm/)?[\\w-][\\w.-]*");

    /** @throws BadInput before anything is written, if that would touch a file of the user's or follow a link */
    void replaceWith(SortedMap<String, String> files) {
        if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS) && !Files.isDirectory(folder)) {
            throw new BadInput(folder.toString(), 0, "is not a folder. Give --out a new or an empty one.");
        }
        Set<String> earlier = earlier();
        List<Problem> problems = Stream.concat(Stream.of(INDEX), files.keySet().stream())
                .flatMap(name -> obstacle(name, name.equals(INDEX) || earlier.contains(name)).stream())
                .toList();
        if (!problems.isEmpty()) {
            throw new BadInput(problems);
        }
        earlier.stream().filter(name -> obstacle(name, true).isEmpty()).forEach(this::delete);
        // First, so that the files of a run that is cut short are known to be ours.
        write(INDEX, String.join("\n", files.keySet()) + "\n");
        files.forEach(this::write);
    }

    private Set<String> earlier() {
        Path index = folder.resolve(INDEX);
        return Files.isRegularFile(index, LinkOption.NOFOLLOW_LINKS)
                ? TextFiles.read(index, TextFiles.MEBIBYTE)
                        .lines()
                        .filter(OUR_NAME.asMatchPredicate())
                        .collect(toSet())
                : Set.of();
    }

    private Optional<Problem> obstacle(String name, boolean ours) {
        Path file = folder.resolve(name);
        Path parent = file.getParent();
        if (name.contains("/")
                && Files.exists(parent, LinkOption.NOFOLLOW_LINKS)
                && !Files.isDirectory(parent, LinkOption.NOFOLLOW_LINKS)) {
            return Optional.of(inTheWay(parent));
        }
        boolean free = !Files.exists(file, LinkOption.NOFOLLOW_LINKS)
                || ours && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS);
        return free ? Optional.empty() : Optional.of(inTheWay(file));
    }

    private static Problem inTheWay(Path path) {
        String what = Files.isSymbolicLink(path)
                ? "is a link, and render follows none"
                : "is in the way, and no earlier render wrote it";
        return new Problem(
                path.toString(), 0, "", what + ". Nothing was written. Move it, or give --out another folder.");
    }

    /** As a new file, since the old one may have a second name somewhere else. */
    private void write(String name, String text) {
        delete(name);
        TextFiles.write(folder.resolve(name), text);
    }

    private void delete(String name) {
        try {
            Files.deleteIfExists(folder.resolve(name));
        } catch (IOException e) {
            throw new BadInput(folder.resolve(name).toString(), 0, "cannot be replaced: " + e);
        }
    }
}
