package dev.slurmstack.kube;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import java.util.Map;
import java.util.Optional;

/** Where Kubernetes' own kinds keep their pod, and what that pod asks for. */
public final class PodTemplates {
    private static final String USUAL = "/spec/template";
    private static final Map<String, String> POINTERS = Map.of(
            "/Pod", "",
            "/ReplicationController", USUAL,
            "apps/Deployment", USUAL,
            "apps/StatefulSet", USUAL,
            "apps/ReplicaSet", USUAL,
            "apps/DaemonSet", USUAL,
            "batch/Job", USUAL,
            "batch/CronJob", "/spec/jobTemplate" + USUAL);

    private PodTemplates() {}

    /** The JSON pointer of the object's pod template; empty for a kind that has none. */
    public static Optional<String> pointerOf(KubeObject object) {
        return Optional.ofNullable(POINTERS.get(object.group() + "/" + object.kind()));
    }

    /** What the scheduler counts: the larger of the pod's start and its steady state, and its overhead. */
    public static Resources requestsOf(JsonNode spec) {
        Resources running = Resources.NONE;
        Resources peak = Resources.NONE;
        for (JsonNode container : Json.items(spec.path("initContainers"))) {
            Resources withIt = running.plus(Resources.requestedBy(container.path("resources")));
            if (container.path("restartPolicy").asText().equals("Always")) {
                running = withIt;
            } else {
                peak = peak.max(withIt);
            }
        }
        for (JsonNode container : Json.items(spec.path("containers"))) {
            running = running.plus(Resources.requestedBy(container.path("resources")));
        }
        // A pod's own limit stands in for its request only where no container asks for that resource.
        JsonNode own = spec.path("resources");
        return Resources.read(own.path("limits"))
                .overriddenBy(peak.max(running))
                .overriddenBy(Resources.read(own.path("requests")))
                .plus(Resources.read(spec.path("overhead")));
    }
}
