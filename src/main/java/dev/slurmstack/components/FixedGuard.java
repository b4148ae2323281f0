package dev.slurmstack.components;

import com.fasterxml.jackson.databind.JsonNode;
import com.pulumi.core.Output;
import com.pulumi.core.internal.Internal;
import com.pulumi.exceptions.RunException;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Late;
import dev.slurmstack.declare.Declared;

/**
 * Refuses an edit of an input that cannot change. A program cannot read its stack's state, but the engine is told to ignore
 * such an input, and so answers with the value that the resource has.
 */
record FixedGuard(Marks marks, Declared resource, Declared.Fixed fixed) {
    void watch() {
        watch(Json.at(resource.inputs(), fixed.input()), fixed.input().replace('.', ' '));
    }

    private void watch(JsonNode wanted, String path) {
        if (wanted.isObject()) {
            wanted.forEachEntry((key, value) -> watch(value, path + " " + key));
            return;
        }
        // An output that fails ends the program, whether or not something waits for it.
        marks.text(resource.output(path))
                .apply(held -> held.isEmpty() ? Output.of(false) : differs(wanted.asText(), held))
                .applyValue(edited -> {
                    if (edited) {
                        throw new RunException(fixed.refusal());
                    }
                    return path;
                });
    }

    /** A preview lacks the id only of what is to be created. Any other value that it lacks may turn out the same. */
    private Output<Boolean> differs(String wanted, String held) {
        Output<String> value = marks.text(wanted);
        boolean isId = Late.whole(wanted)
                .filter(name -> name.endsWith(Declared.OUTPUT + "id"))
                .isPresent();
        return Output.of(Internal.of(value).isKnown())
                .apply(known -> known ? value.applyValue(text -> !text.equals(held)) : Output.of(isId));
    }
}
