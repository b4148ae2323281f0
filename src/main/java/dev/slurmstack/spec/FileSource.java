package dev.slurmstack.spec;

import dev.slurmstack.data.TextFiles;
import java.nio.file.Path;

/** Where a stack file, and the files that it names, are read from. */
public interface FileSource {
    FileSource DISK = TextFiles::read;

    /** @throws BadInput if it is missing, too large or no text */
    String read(Path file, int mostBytes);

    /** The file as a message names it. */
    default String name(Path file) {
        return file.toString();
    }
}
