package dev.slurmstack.policy.admit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.Unknown;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Collects what is wrong with the fields of one object. Nothing is said of a field that is not given, or not known yet. */
final class Faults {
    private final List<String> found = new ArrayList<>();

    List<String> all() {
        return List.copyOf(found);
    }

    void add(String fault) {
        found.add(fault);
    }

    void add(boolean faulty, Supplier<String> fault) {
        if (faulty) {
            found.add(fault.get());
        }
    }

    void name(NameForm form, String subject, JsonNode name) {
        form.fault(subject, Json.text(name)).ifPresent(found::add);
    }

    void oneOf(String subject, JsonNode value, List<String> allowed) {
        String text = Json.text(value);
        add(
                !text.isEmpty() && !allowed.contains(text) && !Unknown.in(text),
                () -> subject + " is " + text + ". " + Suggest.sentence(text, allowed));
    }

    void between(String subject, JsonNode value, long least, long most) {
        add(
                value.isNumber() && (value.asLong() < least || value.asLong() > most),
                () -> subject + " is " + value.asLong() + ", and must be from " + least + " to " + most + ".");
    }

    /** Text names a port, even where it holds only digits. */
    void port(String subject, JsonNode port) {
        between(subject, port, 0, 65_535);
        if (port.isTextual() && port.textValue().chars().allMatch(Character::isDigit)) {
            add(!port.textValue().isEmpty(), () -> subject + " is " + port + ": write a number without quotes.");
        } else if (port.isTextual()) {
            name(NameForm.PORT, subject, port);
        }
    }
}
