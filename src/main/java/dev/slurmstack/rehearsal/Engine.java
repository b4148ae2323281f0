package dev.slurmstack.rehearsal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.kube.Manifests;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.Sandbox;
import dev.slurmstack.tools.Waits;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** The Pulumi CLI on a project whose state is in the sandbox. */
public final class Engine {
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final Duration LIMIT = Duration.ofMinutes(45);

    private final Sandbox sandbox;
    private final Exec base;
    private final AtomicInteger runs = new AtomicInteger();

    /** @param base the CLI with the project's folder and the whole environment */
    public Engine(Sandbox sandbox, Exec base) {
        this.sandbox = sandbox;
        this.base = base.within(LIMIT);
    }

    /** A command that deploys nothing, such as {@code stack export}. */
    public Exec.Result ask(String... arguments) {
        return sandbox.run(base.followedBy(List.of(arguments)));
    }

    public EngineRun run(List<String> arguments) {
        return run(arguments, () -> false);
    }

    /** A command that logs events: preview, up, refresh or destroy. It is killed once {@code hopeless} holds. */
    public EngineRun run(List<String> arguments, BooleanSupplier hopeless) {
        Path log = sandbox.write("events/" + runs.incrementAndGet() + ".json", "");
        Exec exec = base.followedBy(arguments)
                .followedBy(List.of("--non-interactive", "--color=never", "--event-log=" + log));
        Process process = sandbox.start(exec.builder());
        Exec.inBackground(() -> {
            Waits.until(LIMIT, () -> !process.isAlive() || hopeless.getAsBoolean());
            Exec.kill(process.toHandle());
        });
        Exec.Result result = exec.await(process);
        return new EngineRun(
                result,
                TextFiles.read(log, Manifests.MOST_BYTES)
                        .lines()
                        .flatMap(Engine::event)
                        .toList());
    }

    private static Stream<JsonNode> event(String line) {
        try {
            return Stream.of(MAPPER.readTree(line));
        } catch (JsonProcessingException cutShort) {
            return Stream.empty();
        }
    }
}
