package dev.slurmstack.tools;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A program to run to its end, within a time limit. */
public record Exec(
        List<String> command, Map<String, String> environment, Path directory, String input, Duration limit) {
    public record Result(int status, String out, String err) {
        public boolean succeeded() {
            return status == 0;
        }

        public String output() {
            return out + err;
        }

        /** Where a program says why it failed. */
        public String lastLine() {
            return output().lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty())
                    .reduce((first, second) -> second)
                    .orElse("no output");
        }
    }

    public static Exec of(Path program, String... arguments) {
        return of(Stream.concat(Stream.of(program.toString()), Arrays.stream(arguments))
                .toList());
    }

    public static Exec of(List<String> command) {
        return new Exec(command, System.getenv(), Path.of("").toAbsolutePath(), "", Duration.ofMinutes(2));
    }

    public Exec followedBy(List<String> arguments) {
        return new Exec(
                Stream.concat(command.stream(), arguments.stream()).toList(), environment, directory, input, limit);
    }

    /** Inherits nothing. */
    public Exec withOnly(Map<String, String> variables) {
        return new Exec(command, variables, directory, input, limit);
    }

    public Exec with(Map<String, String> variables) {
        Map<String, String> all = new HashMap<>(environment);
        all.putAll(variables);
        return withOnly(all);
    }

    public Exec in(Path folder) {
        return new Exec(command, environment, folder, input, limit);
    }

    public Exec reading(String text) {
        return new Exec(command, environment, directory, text, limit);
    }

    public Exec within(Duration time) {
        return new Exec(command, environment, directory, input, time);
    }

    public ProcessBuilder builder() {
        var builder = new ProcessBuilder(command).directory(directory.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        return builder;
    }

    public Result run() {
        return await(start(builder()));
    }

    public static Process start(ProcessBuilder builder) {
        try {
            return builder.start();
        } catch (IOException e) {
            throw new ToolFailure("cannot start " + builder.command().get(0) + ": " + e.getMessage(), e);
        }
    }

    /** Feeds a process that was started from {@link #builder()}, and collects what it prints. */
    public Result await(Process process) {
        CompletableFuture<String> out = drain(process.getInputStream());
        CompletableFuture<String> err = drain(process.getErrorStream());
        inBackground(() -> feed(process));
        try {
            if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
                kill(process.toHandle());
                return new Result(-1, out.join(), err.join() + "\ngave no answer within " + limit.toSeconds() + " s");
            }
        } catch (InterruptedException e) {
            kill(process.toHandle());
            Thread.currentThread().interrupt();
            throw new ToolFailure(command.get(0) + " was interrupted", e);
        }
        return new Result(process.exitValue(), out.join(), err.join());
    }

    /** Ends a process and all that it started. */
    public static void kill(ProcessHandle process) {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }

    private void feed(Process process) {
        try (OutputStream stdin = process.getOutputStream()) {
            stdin.write(input.getBytes(StandardCharsets.UTF_8));
        } catch (IOException ignored) {
            // It ended without reading; its status says why.
        }
    }

    private static CompletableFuture<String> drain(InputStream stream) {
        return CompletableFuture.supplyAsync(
                () -> {
                    var text = new ByteArrayOutputStream();
                    try (stream) {
                        stream.transferTo(text);
                    } catch (IOException ignored) {
                        // The stream closes when the process is killed.
                    }
                    return text.toString(StandardCharsets.UTF_8);
                },
                Exec::inBackground);
    }

    /** On a thread of its own: the common pool has a single one on a small machine. */
    public static void inBackground(Runnable task) {
        var thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
    }
}
