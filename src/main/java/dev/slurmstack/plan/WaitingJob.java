package dev.slurmstack.plan;

import dev.slurmstack.declare.Declared;
import dev.slurmstack.declare.Scope;
import io.fabric8.kubernetes.api.model.PodTemplateSpecBuilder;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * A Job of ours that holds {@code up} until a change is safe. It runs again whenever its environment changes.
 *
 * @param program its module in src/main/python
 * @param patience how long it waits at most
 */
public record WaitingJob(String name, String program, Duration patience, Map<String, String> environment) {
    /** So that the Job's message is what the user sees, and not Pulumi's timeout. */
    private static final Duration TO_SPARE = Duration.ofMinutes(15);

    /** @param endsInstances whether it needs the role of {@link NodeRights} */
    public void declare(Scope scope, Site site, boolean endsInstances) {
        Map<String, String> all = new HashMap<>(environment);
        all.putAll(Map.of("NAMESPACE", site.namespace(), "WAIT_SECONDS", Long.toString(patience.toSeconds())));
        all.putAll(endsInstances ? NodeRights.environment(site) : Map.of());
        var pod = new ToolPod(name, ToolPod.NOBODY, all, Requests.READINESS);
        PodTemplateSpecBuilder template = pod.template(PythonCode.container(program), PythonCode.volume());
        scope.then()
                .with(new Declared.Timeout(patience.plus(TO_SPARE)))
                .object(program, pod.once(site, endsInstances ? NodeRights.withToken(site, template) : template));
    }
}
