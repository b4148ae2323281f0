package dev.slurmstack.kube;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.JsonValue;
import dev.slurmstack.data.Suggest;
import java.util.List;
import java.util.Optional;

/** A taint on a Node. The value is empty when it has none. */
public record Taint(String key, String value, String effect) implements JsonValue {
    public static final String NO_SCHEDULE = "NoSchedule";
    public static final String NO_EXECUTE = "NoExecute";
    public static final List<String> EFFECTS = List.of(NO_SCHEDULE, "PreferNoSchedule", NO_EXECUTE);

    /** Reads kubectl's form: {@code key=value:Effect} or {@code key:Effect}. */
    public static Taint parse(String text) {
        int colon = text.lastIndexOf(':');
        if (colon < 0) {
            throw new BadInput("the taint \"" + text + "\" has no effect. Did you mean " + text + ":NoSchedule?");
        }
        String effect = text.substring(colon + 1);
        if (!EFFECTS.contains(effect)) {
            throw new BadInput("unknown taint effect \"" + effect + "\". " + Suggest.sentence(effect, EFFECTS));
        }
        String[] pair = text.substring(0, colon).split("=", 2);
        var taint = new Taint(pair[0], pair.length > 1 ? pair[1] : "", effect);
        Labels.fault(taint.key(), taint.value()).ifPresent(fault -> {
            throw new BadInput(fault);
        });
        return taint;
    }

    public static Taint read(JsonNode json) {
        return new Taint(Json.text(json.path("key")), Json.text(json.path("value")), Json.text(json.path("effect")));
    }

    /** PreferNoSchedule only lowers a node's score. */
    public boolean repels() {
        return effect.equals(NO_SCHEDULE) || effect.equals(NO_EXECUTE);
    }

    public boolean keepsOut(List<Toleration> tolerations) {
        for (Toleration toleration : tolerations) {
            if (toleration.tolerates(this)) {
                return false;
            }
        }
        return repels();
    }

    /** The narrowest toleration that lets a pod in. */
    public Toleration toleration() {
        return new Toleration(
                key, value.isEmpty() ? Toleration.EXISTS : Toleration.EQUAL, value, effect, Optional.empty());
    }

    @Override
    public ObjectNode toJson() {
        return obj("key", key, "value", Json.when(!value.isEmpty(), value), "effect", effect);
    }

    @Override
    public String toString() {
        return key + (value.isEmpty() ? "" : "=" + value) + ":" + effect;
    }
}
