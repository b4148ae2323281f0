package dev.slurmstack.rehearsal.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.kube.KubeObject;
import java.util.List;
import java.util.stream.Stream;

/** Tells whether the controllers have made every pod that they should. */
final class Rollouts {
    private Rollouts() {}

    /** Each workload that lacks pods, with the controller's complaint if it has one. */
    static List<String> unfinished(Api api) {
        return Stream.concat(
                        Stream.of("Deployment", "StatefulSet", "DaemonSet")
                                .flatMap(kind -> api.list("apps/v1", kind).stream())
                                .filter(workload -> !hasAllPods(workload)),
                        api.list("batch/v1", "Job").stream().filter(job -> !hasEnded(job)))
                .map(workload -> workload.ref() + " lacks pods" + complaint(api, workload))
                .toList();
    }

    private static boolean hasAllPods(KubeObject workload) {
        JsonNode status = workload.json().path("status");
        boolean complete = workload.kind().equals("DaemonSet")
                ? status.path("numberReady").asInt()
                        == status.path("desiredNumberScheduled").asInt()
                : status.path("readyReplicas").asInt()
                        >= workload.spec().path("replicas").asInt();
        return complete
                && status.path("observedGeneration").asLong()
                        >= workload.metadata().path("generation").asLong();
    }

    private static boolean hasEnded(KubeObject job) {
        return job.spec().path("suspend").asBoolean()
                || job.json().at("/status/succeeded").asInt()
                                + job.json().at("/status/failed").asInt()
                        > 0;
    }

    private static String complaint(Api api, KubeObject workload) {
        return api.list("v1", "Event").stream()
                .map(KubeObject::json)
                .filter(event -> event.path("reason").asText().equals("FailedCreate")
                        && event.at("/involvedObject/name").asText().startsWith(workload.name()))
                .map(event -> " (" + event.path("message").asText() + ")")
                .findFirst()
                .orElse("");
    }
}
