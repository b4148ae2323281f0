package dev.slurmstack.rehearsal;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.YamlWriter;
import dev.slurmstack.program.Main;
import dev.slurmstack.rehearsal.cluster.LocalCluster;
import dev.slurmstack.rehearsal.providers.HostStandIn;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Home;
import dev.slurmstack.tools.Sandbox;
import dev.slurmstack.tools.ToolFailure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One program in a throwaway Pulumi project on a {@link Stage}, and the engine's commands on it. */
public final class Rehearsal {
    private static final String STACK = "rehearsal";

    private final Stage stage;
    private final Engine engine;
    private final String engineVersion;
    private final String host;

    /** Rehearses our own program. */
    public Rehearsal(Stage stage, Path stackFile) {
        this(stage, Main.class, Map.of("stackFile", stackFile.toAbsolutePath().toString()));
    }

    public Rehearsal(Stage stage, Class<?> program, Map<String, String> config) {
        this.stage = stage;
        Sandbox sandbox = stage.sandbox();
        sandbox.write(
                "project/Pulumi.yaml",
                YamlWriter.write(obj("name", "slurmstack", "runtime", "java", "config", config)));
        engine = stage.engine(sandbox.folder("project"), Map.of());
        engineVersion = succeed(engine.ask("version")).strip().replaceFirst("^v", "");
        succeed(engine.ask("stack", "init", STACK, "--non-interactive"));
        // The SDK spins while it waits for the engine, and would starve the control plane on a small machine.
        Exec java = Exec.of(List.of(
                "nice",
                "-n",
                "15",
                Home.java().toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-Dfile.encoding=UTF-8",
                "-Djava.util.concurrent.ForkJoinPool.common.parallelism=4",
                "-Djava.io.tmpdir=" + sandbox.folder("tmp"),
                "-cp",
                Home.classPath(),
                program.getName()));
        host = "--client=127.0.0.1:"
                + stage.serve(new HostStandIn(
                        sandbox, java.withOnly(stage.environment()).within(Duration.ofHours(1))));
    }

    private static String succeed(Exec.Result result) {
        if (!result.succeeded()) {
            throw new ToolFailure("pulumi failed: " + result.lastLine());
        }
        return result.out();
    }

    /** The flag that adds our pack to a command. */
    public String withPack() {
        return "--policy-pack=" + stage.policyPack(engineVersion);
    }

    public EngineRun preview(String... flags) {
        return engine.run(command(List.of("preview", host), flags));
    }

    /** Ends early once a pod is stuck for good, rather than at the end of Helm's timeout. */
    public EngineRun up(int pools, String... flags) {
        LocalCluster cluster = stage.cluster();
        cluster.moved();
        // A worker is Pending until its pool exists, and costly pools come last.
        return engine.run(
                command(List.of("up", "--yes", "--skip-preview", host), flags),
                () -> stage.kubernetes().isEmpty()
                        && cluster.stuck().stream()
                                .anyMatch(pod ->
                                        !pod.isWorker() || cluster.nodes().owners() >= pools));
    }

    public EngineRun destroy() {
        return engine.run(List.of("destroy", "--yes", "--skip-preview"));
    }

    /** The stack's state, with its secrets encrypted. */
    public JsonNode state() {
        return Json.parse("the state", succeed(engine.ask("stack", "export"))).path("deployment");
    }

    public Engine engine() {
        return engine;
    }

    String engineVersion() {
        return engineVersion;
    }

    private static List<String> command(List<String> start, String... flags) {
        return Stream.concat(start.stream(), Arrays.stream(flags)).toList();
    }
}
