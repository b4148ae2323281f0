package dev.slurmstack.policy.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.Resources;

/** A container of a pod. */
public record Container(String name, Phase phase, Resources requests, Resources limits, JsonNode json) {
    public enum Phase {
        INIT,
        /** An init container that goes on running. */
        SIDECAR,
        MAIN
    }

    static Container read(JsonNode json, boolean init) {
        Phase phase = !init
                ? Phase.MAIN
                : Json.text(json.path("restartPolicy")).equals("Always") ? Phase.SIDECAR : Phase.INIT;
        JsonNode resources = json.path("resources");
        return new Container(
                Json.text(json.path("name")),
                phase,
                Resources.requestedBy(resources),
                Resources.read(resources.path("limits")),
                json);
    }

    public String image() {
        return Json.text(json.path("image"));
    }
}
