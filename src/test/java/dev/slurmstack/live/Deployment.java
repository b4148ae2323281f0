package dev.slurmstack.live;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.Words;
import dev.slurmstack.data.YamlWriter;
import dev.slurmstack.plan.Names;
import dev.slurmstack.support.Cli;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Waits;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One stack on the live cluster, deployed with stock Pulumi and used as its people would. */
final class Deployment implements AutoCloseable {
    static final String USER = "pretrain";

    private final LiveCluster cluster;
    private final Path folder;
    private final List<String> before;
    private Path project;
    private ObjectNode stack;

    /** @param folder for Pulumi's state, the stack file and an SSH key */
    Deployment(LiveCluster cluster, Path project, Path folder) {
        this.cluster = cluster;
        this.project = project;
        this.folder = folder;
        before = cluster.inventory();
        TextFiles.write(folder.resolve("state/.keep"), "");
        succeeds(Exec.of(List.of(
                        "ssh-keygen",
                        "-q",
                        "-t",
                        "ed25519",
                        "-N",
                        "",
                        "-f",
                        folder.resolve("key").toString()))
                .run());
        stack = Json.merge(
                Stacks.yaml(Stacks.text("kind")),
                cluster.particulars(),
                obj("images", obj("registry", cluster.registry())));
        edit("users: {" + USER + ": {sshKeys: [" + publicKey() + "]}}");
        TextFiles.write(
                folder.resolve("config.yaml"),
                YamlWriter.write(obj("config", obj("slurmstack:stackFile", file().toString()))));
        succeeds(pulumi("stack", "init", "live"));
    }

    static Exec.Result succeeds(Exec.Result result) {
        assertThat(result.status()).as(result.output()).isZero();
        return result;
    }

    String publicKey() {
        return Words.shellWord(
                TextFiles.read(folder.resolve("key.pub"), TextFiles.MEBIBYTE).strip());
    }

    Path file() {
        return folder.resolve("stack.yaml");
    }

    /** Merges the text into the stack file. A null removes a key. */
    Deployment edit(String yaml) {
        stack = Json.merge(stack, Stacks.yaml(yaml));
        TextFiles.write(file(), YamlWriter.write(stack));
        return this;
    }

    /** Later commands run this checkout, on the same state. */
    Deployment from(Path checkout) {
        project = checkout;
        return this;
    }

    Exec.Result pulumi(String... arguments) {
        return Exec.of(List.of("pulumi", "--non-interactive", "--color=never"))
                .followedBy(List.of(arguments))
                .in(project)
                .with(Map.of(
                        "KUBECONFIG",
                        cluster.kubeconfig().toString(),
                        "PULUMI_BACKEND_URL",
                        folder.resolve("state").toUri().toString(),
                        "PULUMI_CONFIG_PASSPHRASE",
                        "live",
                        "PULUMI_SKIP_UPDATE_CHECK",
                        "true"))
                .within(Duration.ofMinutes(20))
                .run();
    }

    private Exec.Result change(String verb, String... options) {
        long began = System.nanoTime();
        Exec.Result result = pulumi(Stream.concat(
                        Stream.of(
                                verb,
                                "--stack=live",
                                "--config-file=" + folder.resolve("config.yaml"),
                                "--yes",
                                "--skip-preview"),
                        Stream.of(options))
                .toArray(String[]::new));
        System.out.printf(
                "pulumi %s: status %d after %d s%n",
                verb,
                result.status(),
                Duration.ofNanos(System.nanoTime() - began).toSeconds());
        return result;
    }

    /** A green `up`. It gives what Pulumi printed, which has the gate's report. */
    String up(String... options) {
        return succeeds(change("up", options)).output();
    }

    String failingUp() {
        Exec.Result result = change("up");
        assertThat(result.succeeded()).as(result.output()).isFalse();
        assertThat(result.output()).doesNotContain("timed out", "Traceback");
        return result.output();
    }

    /** Through the login pod's own port 22, which needs no route from here to the pods. */
    Exec.Result tryAs(String user, String command) {
        String proxy = cluster
                .command("exec", "--quiet", "-i", "deployment/" + Names.LOGIN, "--", "socat", "-", "TCP:127.0.0.1:22")
                .command()
                .stream()
                .map(Words::shellWord)
                .collect(joining(" "));
        return Exec.of(List.of(
                        "ssh",
                        "-F",
                        "none",
                        "-i",
                        folder.resolve("key").toString(),
                        "-oBatchMode=yes",
                        "-oIdentitiesOnly=yes",
                        "-oStrictHostKeyChecking=no",
                        "-oUserKnownHostsFile=/dev/null",
                        "-oLogLevel=ERROR",
                        "-oProxyCommand=" + proxy,
                        user + "@login",
                        command))
                .within(Duration.ofMinutes(4))
                .run();
    }

    String ssh(String command) {
        return succeeds(tryAs(USER, command)).out().strip();
    }

    String asAdmin(String command) {
        return cluster.kubectl("exec", "--quiet", "deployment/" + Names.LOGIN, "--", "bash", "-ec", command);
    }

    /** Waits until the admin's command prints the text. */
    void eventually(String command, String wanted) {
        eventually(
                () -> cluster.command("exec", "--quiet", "deployment/" + Names.LOGIN, "--", "bash", "-c", command)
                        .run()
                        .output()
                        .strip(),
                wanted);
    }

    static void eventually(Supplier<String> actual, String wanted) {
        Waits.until(Duration.ofMinutes(4), () -> {
            Waits.sleep(Duration.ofSeconds(1));
            return actual.get().equals(wanted);
        });
        assertThat(actual.get()).isEqualTo(wanted);
    }

    Exec.Result verify(String... options) {
        return slurmstack("verify", options);
    }

    Exec.Result slurmstack(String command, String... options) {
        return Cli.launcher(command, file().toString())
                .followedBy(List.of(options))
                .with(Map.of("KUBECONFIG", cluster.kubeconfig().toString()))
                .run();
    }

    /** Destroys it, which must leave only what was there before. */
    @Override
    public void close() {
        succeeds(change("destroy"));
        Waits.until(Duration.ofMinutes(3), () -> {
            Waits.sleep(Duration.ofSeconds(2));
            return cluster.inventory().equals(before);
        });
        assertThat(cluster.inventory()).isEqualTo(before);
    }
}
