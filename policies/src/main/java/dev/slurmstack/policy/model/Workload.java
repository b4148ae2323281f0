package dev.slurmstack.policy.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Something that makes pods.
 *
 * @param replicas how many run at once; empty for one on each node that it reaches
 * @param stock the pod that Slinky's operator would make had the user added nothing
 */
public record Workload(Item item, OptionalInt replicas, Pod pod, int priority, Optional<Pod> stock) {
    /** {@code Kind/name}. */
    public String ref() {
        return item.object().ref();
    }

    public String namespace() {
        return item.object().namespace();
    }

    public Origin origin() {
        return item.origin();
    }

    public boolean isDaemon() {
        return replicas.isEmpty();
    }

    /** Its pods end, and free their place for others. */
    public boolean isTransient() {
        return item.object().kind().endsWith("Job");
    }

    /** An empty NodeSet is there to be scaled up; anything else with no replica causes no pod. */
    public boolean causesPods() {
        return replicas.orElse(1) > 0 || item.object().kind().equals("NodeSet");
    }

    public List<JsonNode> claimTemplates() {
        return Json.items(item.object().spec().path("volumeClaimTemplates"));
    }
}
