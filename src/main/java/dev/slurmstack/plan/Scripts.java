package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.TextFiles;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The shell scripts that pods run. They ship in the jar, so that ShellCheck and tests can run them as they are. */
final class Scripts {
    private Scripts() {}

    static String text(String name) {
        return TextFiles.resource(Scripts.class, name);
    }

    /** A container's {@code command}; its {@code args} become the script's arguments. */
    static List<String> command(String name) {
        return List.of("bash", "-c", literal(text(name)), name);
    }

    static List<ObjectNode> environment(Map<String, String> variables) {
        return new TreeMap<>(variables)
                .entrySet().stream()
                        .map(variable -> obj("name", variable.getKey(), "value", literal(variable.getValue())))
                        .toList();
    }

    /** The kubelet expands {@code $(NAME)} in commands and variables, and halves {@code $$}. */
    private static String literal(String text) {
        return text.replaceAll("\\$(?=[$(])", "\\$\\$");
    }
}
