package dev.slurmstack.policy.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;

/** Something that could not be seen. It never counts as a pass. */
public record NotChecked(String object, String reason) {
    public ObjectNode toJson() {
        return Json.obj("object", object, "reason", reason);
    }
}
