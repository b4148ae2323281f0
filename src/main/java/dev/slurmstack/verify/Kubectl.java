package dev.slurmstack.verify;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Words;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.ToolFailure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** One context, and Slurm's namespace in it. Every call names both, so the current context is never used. */
public record Kubectl(Path program, String context, String namespace) {
    private static final Duration LIMIT = Duration.ofMinutes(10);
    private static final String PATIENCE = "--request-timeout=60s";

    /** @throws BadInput if the kubeconfig has no such context */
    public void requireContext() {
        List<String> known = Exec.of(program, "config", "get-contexts", "--output=name")
                .run()
                .out()
                .lines()
                .toList();
        if (!known.contains(context)) {
            throw new BadInput("Your kubeconfig has no context " + context + ". "
                    + (known.isEmpty() ? "It has none at all: set KUBECONFIG." : Suggest.sentence(context, known)));
        }
    }

    /** The running pods of one of Slurm's daemons. */
    public List<KubeObject> pods(String app) {
        return list("pods", namespace).stream()
                .filter(pod ->
                        app.equals(pod.labels().get(Labels.APP)) && pod.name().startsWith("slurm-"))
                .filter(pod -> pod.isReady() && !pod.metadata().has("deletionTimestamp"))
                .toList();
    }

    /** @throws ToolFailure with what the API server said */
    public List<KubeObject> list(String kind, String where) {
        Exec.Result listed =
                command(where, "get", kind, PATIENCE, "--output=json").run();
        if (!listed.succeeded()) {
            throw new ToolFailure(listed.lastLine());
        }
        return Json.list(
                Json.parse("kubectl get " + kind, listed.out()).path("items"),
                item -> new KubeObject((ObjectNode) item));
    }

    /** The end of a container's log; nothing if it cannot be read. */
    public List<String> log(KubeObject pod, String container) {
        return command(pod.namespace(), "logs", pod.name(), "--container=" + container, "--tail=200", PATIENCE)
                .run()
                .out()
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
    }

    /**
     * A command for the user to run.
     *
     * @param where empty for what has no namespace
     */
    public String shown(String where, String... arguments) {
        return Stream.of(
                        Stream.of("kubectl", "--context", context),
                        where.isEmpty() ? Stream.<String>empty() : Stream.of("-n", where),
                        Stream.of(arguments))
                .flatMap(Function.identity())
                .map(Words::shellWord)
                .collect(joining(" "));
    }

    /** Runs a script in the user's login shell. */
    public Exec.Result run(String pod, String user, String script) {
        return command(namespace, "exec", "--quiet", pod, "--", "runuser", "--login", user, "--command", script)
                .within(LIMIT)
                .run();
    }

    public Exec.Result exec(String pod, String container, String... command) {
        return command(namespace, "exec", "--quiet", pod, "--container=" + container, "--")
                .followedBy(List.of(command))
                .within(LIMIT)
                .run();
    }

    private Exec command(String where, String... arguments) {
        return Exec.of(program, "--context=" + context, "--namespace=" + where).followedBy(List.of(arguments));
    }
}
