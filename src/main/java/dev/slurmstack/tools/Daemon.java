package dev.slurmstack.tools;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A server that a {@link Sandbox} started. */
public record Daemon(String name, Process process, Path log) {
    public String output() {
        try {
            return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
        } catch (IOException e) {
            return "its log is gone";
        }
    }

    public void checkAlive() {
        if (!process.isAlive()) {
            throw new ToolFailure(name + " stopped: " + new Exec.Result(process.exitValue(), output(), "").lastLine());
        }
    }

    public void kill() {
        Exec.kill(process.toHandle());
        process.onExit().join();
    }

    /** A loopback port that was free a moment ago. */
    public static int freePort() {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new ToolFailure("cannot listen on loopback: " + e.getMessage(), e);
        }
    }
}
