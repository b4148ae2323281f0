package dev.slurmstack.tools;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Digests;
import dev.slurmstack.data.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Walks and removes folders. */
public final class Folders {
    private Folders() {}

    /** What the folder holds, by name; nothing if it does not exist. */
    public static List<Path> list(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException e) {
            throw new BadInput(folder.toString(), 0, "cannot be listed: " + e);
        }
    }

    /** Every file below the folder. Links to folders are not followed. */
    public static List<Path> files(Path folder) {
        return list(folder).stream()
                .flatMap(entry -> isRealFolder(entry)
                        ? files(entry).stream()
                        : Stream.of(entry).filter(Files::isRegularFile))
                .toList();
    }

    public static void delete(Path path) {
        if (isRealFolder(path)) {
            list(path).forEach(Folders::delete);
        }
        try {
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A fingerprint of a file, or of the names and contents of the files below a folder. */
    public static String digest(Path path) {
        List<Path> files = Files.isRegularFile(path) ? List.of(path) : files(path);
        return Digests.sha256(files.stream()
                .map(file -> path.relativize(file) + " " + Digests.sha256(bytes(file)))
                .toList()
                .toString());
    }

    public static byte[] bytes(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new BadInput(file.toString(), 0, "cannot be read: " + e);
        }
    }

    /** Writes a script that its owner may run. */
    public static Path script(Path file, String text) {
        if (!TextFiles.write(file, text).toFile().setExecutable(true, false)) {
            throw new ToolFailure("cannot make " + file + " executable");
        }
        return file;
    }

    /** The path with its links followed. */
    public static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isRealFolder(Path path) {
        return Files.isDirectory(path) && !Files.isSymbolicLink(path);
    }
}
