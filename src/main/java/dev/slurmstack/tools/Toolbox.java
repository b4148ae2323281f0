package dev.slurmstack.tools;

import dev.slurmstack.data.TextFiles;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Takes a tool from PATH, or else from a cache that it fills from conda-forge. */
public record Toolbox(Map<String, String> environment) {
    private static final String COMPLETE = ".installed";

    public static Toolbox ofThisProcess() {
        return new Toolbox(System.getenv());
    }

    public Path cache() {
        return variable("SLURMSTACK_CACHE")
                .map(Path::of)
                .orElseGet(() -> variable("XDG_CACHE_HOME")
                        .map(Path::of)
                        .orElse(home().resolve(".cache"))
                        .resolve("slurmstack"))
                .toAbsolutePath();
    }

    public Path home() {
        return Path.of(variable("HOME").orElse(System.getProperty("user.home")));
    }

    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    public Optional<Path> onPath(String program) {
        return Arrays.stream(variable("PATH").orElse("").split(File.pathSeparator))
                .filter(directory -> !directory.isEmpty())
                .map(directory -> Path.of(directory, program).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    /** Never installs anything. */
    public Optional<Path> find(Tool tool) {
        return onPath(tool.program())
                .or(() -> Optional.of(prefix(tool))
                        .filter(prefix -> Files.exists(prefix.resolve(COMPLETE)))
                        .map(prefix -> prefix.resolve("bin").resolve(tool.program())));
    }

    public Path require(Tool tool, Consumer<String> progress) {
        return find(tool).orElseGet(() -> {
            try {
                install(prefix(tool), List.of(tool.condaSpec()), progress);
            } catch (ToolFailure e) {
                throw new ToolFailure(tool.program() + " is missing: put it on PATH, or " + e.getMessage(), e);
            }
            return find(tool).orElseThrow();
        });
    }

    /** Fills a folder of the cache unless that is done. Other processes wait; a half-filled one is filled anew. */
    public void fillOnce(Path folder, Consumer<Path> fill) {
        synchronized (Toolbox.class) {
            try (FileChannel lock = FileChannel.open(
                    Files.createDirectories(cache()).resolve("lock"),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.WRITE)) {
                lock.lock();
                if (!Files.exists(folder.resolve(COMPLETE))) {
                    Folders.delete(folder);
                    fill.accept(folder);
                    TextFiles.write(folder.resolve(COMPLETE), "");
                }
            } catch (IOException e) {
                throw new ToolFailure("cannot write to " + cache() + ". Set SLURMSTACK_CACHE to another folder.", e);
            }
        }
    }

    /** Installs packages of conda-forge into a folder of the cache, unless that is done. */
    public void install(Path prefix, List<String> packages, Consumer<String> progress) {
        Path micromamba = onPath("micromamba")
                .or(() -> variable("MAMBA_EXE").map(Path::of))
                .orElseThrow(() -> new ToolFailure(
                        "install micromamba (https://mamba.readthedocs.io) and it is fetched for you."));
        String named = String.join(" ", packages);
        fillOnce(prefix, empty -> {
            progress.accept("Installing " + named + " from conda-forge, once");
            Exec.Result result = Exec.of(
                            micromamba,
                            "create",
                            "--yes",
                            "--quiet",
                            "--root-prefix",
                            cache().resolve("mamba").toString(),
                            "--prefix",
                            prefix.toString(),
                            "--override-channels",
                            "--channel",
                            "conda-forge")
                    .followedBy(packages)
                    .within(Duration.ofMinutes(20))
                    .run();
            if (!result.succeeded()) {
                throw new ToolFailure(
                        "make `micromamba create -c conda-forge " + named + "` work. It failed: " + result.lastLine());
            }
        });
    }

    private Path prefix(Tool tool) {
        return cache().resolve("tools").resolve(tool.condaSpec().replace('=', '-'));
    }
}
