package dev.slurmstack.tools;

import dev.slurmstack.data.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A temporary folder and the processes started for it. Closing it, or the JVM's end by Ctrl-C, removes them all. */
public final class Sandbox implements AutoCloseable {
    private static final Duration CENSUS_INTERVAL = Duration.ofMillis(250);

    private final Path folder;
    private final Thread hook = new Thread(this::clear);
    private final List<Process> started = new ArrayList<>();
    private final Set<ProcessHandle> descendants = new HashSet<>();
    private final Deque<Runnable> closers = new ArrayDeque<>();
    private volatile boolean closed;

    public Sandbox() {
        try {
            folder = Files.createTempDirectory("slurmstack-").toRealPath();
        } catch (IOException e) {
            throw new ToolFailure(
                    "cannot make a temporary folder: " + e + ". Set TMPDIR to one that you can write to.", e);
        }
        Runtime.getRuntime().addShutdownHook(hook);
        // A process that dies leaves its children to init, where they can no longer be told from others.
        Exec.inBackground(() -> {
            while (!closed) {
                takeCensus();
                Waits.sleep(CENSUS_INTERVAL);
            }
        });
    }

    /** A folder inside, made if it is missing. */
    public synchronized Path folder(String name) {
        checkOpen();
        try {
            return Files.createDirectories(folder.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public synchronized Path write(String name, String text) {
        checkOpen();
        return TextFiles.write(folder.resolve(name), text);
    }

    public synchronized Process start(ProcessBuilder builder) {
        checkOpen();
        Process process = Exec.start(builder);
        started.add(process);
        return process;
    }

    public Exec.Result run(Exec exec) {
        return exec.await(start(exec.builder()));
    }

    /** Starts a server, whose output goes to a log of its name. */
    public Daemon serve(String name, Exec exec) {
        Path log = write("logs/" + name + ".log", "");
        return new Daemon(name, start(exec.builder().redirectErrorStream(true).redirectOutput(log.toFile())), log);
    }

    /** Runs before the processes are ended, the last one first. */
    public synchronized void onClose(Runnable closer) {
        closers.push(closer);
    }

    /** Waits a moment first: Ctrl-C reaches our children and us at once, and they may be quicker. */
    public static boolean isJvmEnding() {
        Waits.sleep(CENSUS_INTERVAL);
        try {
            Runtime.getRuntime().removeShutdownHook(new Thread());
            return false;
        } catch (IllegalStateException ending) {
            return true;
        }
    }

    public boolean isClosed() {
        return closed;
    }

    private void checkOpen() {
        if (closed) {
            throw new ToolFailure("interrupted");
        }
    }

    private synchronized void takeCensus() {
        started.removeIf(process -> !process.isAlive());
        started.forEach(process -> process.descendants().forEach(descendants::add));
    }

    private synchronized void clear() {
        if (closed) {
            return;
        }
        closed = true;
        try {
            closers.forEach(Runnable::run);
        } finally {
            takeCensus();
            started.forEach(process -> Exec.kill(process.toHandle()));
            descendants.forEach(Exec::kill);
            started.forEach(process -> process.onExit().join());
            // A process that is being killed may still finish a write.
            Waits.retry(Duration.ofSeconds(5), () -> Folders.delete(folder));
        }
    }

    @Override
    public void close() {
        clear();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException ignored) {
            // The JVM is already ending.
        }
    }
}
