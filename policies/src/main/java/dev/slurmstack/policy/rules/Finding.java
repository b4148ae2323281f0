package dev.slurmstack.policy.rules;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.policy.model.Origin;

/**
 * A rule that fails for one object.
 *
 * @param object {@code Kind/name}
 */
public record Finding(String rule, Level level, String object, String message, String fix, Origin origin) {
    /** As one line, for the engine. */
    public String sentence() {
        return object + ": " + message + " Fix: " + fix;
    }

    public ObjectNode toJson() {
        return Json.obj("rule", rule, "level", level.toString(), "object", object, "message", message, "fix", fix);
    }
}
