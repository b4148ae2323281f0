package dev.slurmstack.policy.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;

/**
 * Something that could not be seen. It never counts as a pass.
 *
 * @param excused whether no input could have shown it, so that even a strict check only lists it
 */
public record NotChecked(String object, String reason, boolean excused) {
    public NotChecked(String object, String reason) {
        this(object, reason, false);
    }

    public ObjectNode toJson() {
        return Json.obj("object", object, "reason", reason);
    }
}
