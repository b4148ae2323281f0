package dev.slurmstack.spec;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Yaml;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Reads what goes to Helm or Kubernetes as it is written. No key's type is known there, so a scalar that YAML would
 * turn into something that was hardly meant is refused.
 */
record RawValues(Mistakes mistakes) {
    private static final Pattern HOLDS_TEXTS = Pattern.compile("(?i).*(labels|annotations|nodeSelector)");
    private static final Pattern NAMES_A_VERSION = Pattern.compile("(?i).*(tag|version)");

    /** Also notes each key's line, so that a mistake deep inside has its own. */
    void read(Yaml node, String path, String parent, String key) {
        if (node instanceof Yaml.Mapping mapping) {
            mapping.entries().forEach((name, entry) -> {
                mistakes.locate(Mistakes.child(path, name), entry.line());
                read(entry.value(), Mistakes.child(path, name), key, name);
            });
        } else if (node instanceof Yaml.Sequence sequence) {
            for (int i = 0; i < sequence.items().size(); i++) {
                mistakes.locate(path + "[" + i + "]", sequence.items().get(i).line());
                read(sequence.items().get(i), path + "[" + i + "]", "", key);
            }
        } else if (node instanceof Yaml.Scalar scalar && scalar.plain() && !scalar.isNull()) {
            doubt(scalar, parent, key).ifPresent(doubt -> mistakes.unreadable(path, doubt));
        }
    }

    private static Optional<String> doubt(Yaml.Scalar scalar, String parent, String key) {
        String text = scalar.text();
        JsonNode value = scalar.toJson();
        String quoted = "\"" + text + "\"";
        if (text.matches("yes|Yes|YES|no|No|NO|on|On|ON|off|Off|OFF")) {
            return Optional.of(
                    text + " is a boolean to Helm, and text in today's YAML. Write true or false, or " + quoted + ".");
        } else if (!value.isTextual() && HOLDS_TEXTS.matcher(parent).matches()) {
            return Optional.of("must be text, and YAML reads " + text + " as a "
                    + (value.isBoolean() ? "boolean" : "number") + ". Write " + quoted + ".");
        } else if (value.isNumber() && text.matches("0[0-9]+") && !key.matches("(?i).*(mode|mask|permissions?)")) {
            return Optional.of("YAML reads " + text + " as the octal number " + value.longValue() + ". Write " + quoted
                    + ", or the number with no leading zero.");
        } else if (value.isNumber()
                && NAMES_A_VERSION.matcher(key).matches()
                && !text.matches("[0-9]{1,6}(\\.[0-9]*[1-9])?")) {
            return Optional.of(
                    "YAML reads " + text + " as a number, which a chart prints in another way. Write " + quoted + ".");
        }
        return Optional.empty();
    }
}
