package dev.slurmstack.verify;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.tools.Exec;
import dev.slurmstack.tools.ToolFailure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** One namespace of one context. Every call names both, so the current context is never used. */
public record Kubectl(Path program, String context, String namespace) {
    private static final Duration LIMIT = Duration.ofMinutes(10);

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
        Exec.Result listed = command(
                        "get", "pods", "--selector=" + Labels.APP + "=" + app, "--request-timeout=60s", "--output=json")
                .run();
        if (!listed.succeeded()) {
            throw new ToolFailure(listed.lastLine());
        }
        return Json.list(
                        Json.parse("kubectl get pods", listed.out()).path("items"),
                        item -> new KubeObject((ObjectNode) item))
                .stream()
                .filter(pod ->
                        pod.name().startsWith("slurm-") && !pod.metadata().has("deletionTimestamp"))
                .filter(pod -> pod.json()
                        .at("/status/conditions")
                        .valueStream()
                        .anyMatch(found -> found.path("type").asText().equals("Ready")
                                && found.path("status").asText().equals("True")))
                .toList();
    }

    /** Runs a script in the user's login shell. */
    Exec.Result run(String pod, String user, String script) {
        return command("exec", "--quiet", pod, "--", "runuser", "--login", user, "--command", script)
                .within(LIMIT)
                .run();
    }

    private Exec command(String... arguments) {
        return Exec.of(program, "--context=" + context, "--namespace=" + namespace)
                .followedBy(List.of(arguments));
    }
}
