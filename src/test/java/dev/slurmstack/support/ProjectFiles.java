package dev.slurmstack.support;

import dev.slurmstack.tools.Exec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** The project's files, with nothing built. */
public final class ProjectFiles {
    private ProjectFiles() {}

    public static void copyTo(Path folder) throws IOException {
        for (String name : Exec.of(List.of("git", "ls-files", "--cached", "--others", "--exclude-standard"))
                .run()
                .out()
                .lines()
                .distinct()
                .toList()) {
            if (Files.exists(Path.of(name))) {
                Files.createDirectories(folder.resolve(name).getParent());
                Files.copy(Path.of(name), folder.resolve(name), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
    }
}
