package dev.slurmstack.cli;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.spec.FileSource;
import dev.slurmstack.spec.StackFile;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Sandbox;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a stack file from where an argument of {@code diff} says it is: a file, or {@code git-ref:path}. */
record StackSource(String argument, Sandbox sandbox, String folderName) {
    private static final String NO_STACK = "/dev/null";

    private static final Pattern LOOKS_LIKE_A_STACK = Pattern.compile("(?m)^(pools|extends)\\s*:");

    /** A stack file that is there, and has mistakes. */
    static final class Invalid extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Invalid(BadInput mistakes) {
            super(mistakes.getMessage(), mistakes);
        }
    }

    /** @param past whether it describes what was deployed, which no date can make wrong */
    Optional<StackFile> read(boolean past) {
        Path path = Path.of(argument);
        if (argument.equals(NO_STACK)) {
            return Optional.empty();
        } else if (argument.indexOf(':') > 0 && !Files.exists(path)) {
            return Optional.of(fromGit(
                    argument.substring(0, argument.indexOf(':')), argument.substring(argument.indexOf(':') + 1), past));
        }
        return Optional.of(past ? parse(path, FileSource.DISK, true) : StackFile.read(path));
    }

    private static StackFile parse(Path path, FileSource source, boolean past) {
        String text = source.read(path, StackFile.MOST_BYTES);
        try {
            return StackFile.parse(path, text, source);
        } catch (BadInput e) {
            throw past && LOOKS_LIKE_A_STACK.matcher(text).find() ? new Invalid(e) : e;
        }
    }

    private StackFile fromGit(String ref, String written, boolean past) {
        Path here = Path.of("").toAbsolutePath();
        Path top = Path.of(git(here, "", "is no file, and this is no git repository", "rev-parse", "--show-toplevel")
                .strip());
        String tree = git(
                        here,
                        "",
                        "is no file, and git has no " + ref + ". In a shallow clone, fetch it first",
                        "rev-parse",
                        "--verify",
                        "--end-of-options",
                        ref + "^{tree}")
                .strip();
        git(top, "", "cannot be read", "read-tree", tree);
        // As git reads it, from the top; failing that, from here, for a project that is a folder of its repository.
        Path file = Stream.of(written.startsWith(".") ? here : top, here)
                .flatMap(base -> checkOut(top, base.resolve(written)).stream())
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> new BadInput(
                        argument,
                        0,
                        "there is no such file in " + ref + ". For a new stack, give " + NO_STACK + " in its place."));
        Path original = top.resolve(copy().relativize(file));
        var source = new AtRef(this, top, ref, original);
        StackFile read = parse(original, source, past);
        read.spec().paths().values().forEach(named -> checkOut(top, original.resolveSibling(named)));
        return new StackFile(file, read.spec(), read.lines(), read.files(), read.flaws());
    }

    /** The files of a ref, each checked out when it is asked for. What lies outside the repository has one version. */
    private record AtRef(StackSource stack, Path top, String ref, Path first) implements FileSource {
        @Override
        public String name(Path file) {
            if (file.equals(first)) {
                return stack.argument();
            }
            return file.startsWith(top) ? ref + ":" + top.relativize(file) : file.toString();
        }

        @Override
        public String read(Path file, int mostBytes) {
            try (InputStream in = Files.newInputStream(stack.checkOut(top, file).orElse(file))) {
                return TextFiles.read(name(file), in, mostBytes);
            } catch (NoSuchFileException e) {
                throw new BadInput(name(file), 0, "no such file");
            } catch (IOException e) {
                throw new BadInput(name(file), 0, "cannot be read: " + e.getMessage());
            }
        }
    }

    /** Where the ref's version of a file or a folder now is. Empty for a path outside the repository. */
    private Optional<Path> checkOut(Path top, Path wanted) {
        if (!wanted.normalize().startsWith(top)) {
            return Optional.empty();
        }
        Path inside = top.relativize(wanted.normalize());
        String files = git(top, "", "cannot be read", "--literal-pathspecs", "ls-files", "-z", "--", "./" + inside);
        git(top, files, "cannot be read", "checkout-index", "--force", "--prefix=" + copy() + "/", "-z", "--stdin");
        return Optional.of(copy().resolve(inside));
    }

    private Path copy() {
        return sandbox.folder(folderName + "/files");
    }

    /** With an index of our own, so that the user's is never touched. */
    private String git(Path folder, String input, String otherwise, String... arguments) {
        Exec.Result result = sandbox.run(Exec.of(List.of("git"))
                .followedBy(List.of(arguments))
                .in(folder)
                .reading(input)
                .with(Map.of(
                        "GIT_INDEX_FILE",
                        sandbox.folder(folderName).resolve("index").toString())));
        if (!result.succeeded()) {
            throw new BadInput(argument, 0, otherwise + " (" + result.lastLine() + ")");
        }
        return result.out();
    }
}
