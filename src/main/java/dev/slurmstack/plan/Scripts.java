package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.Words;
import java.util.Arrays;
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
    static List<String> command(String... names) {
        return List.of(
                text(names[0]).startsWith("#!/bin/sh") ? "sh" : "bash",
                "-c",
                literal(Arrays.stream(names).map(Scripts::text).collect(joining("\n"))),
                names[0]);
    }

    /** The script with variables set after its first line. */
    static String with(Map<String, String> variables, String name) {
        String[] halves = text(name).split("\n", 2);
        return new TreeMap<>(variables)
                .entrySet().stream()
                        .map(variable -> variable.getKey() + "=" + Words.shellWord(variable.getValue()) + "\n")
                        .collect(joining("", halves[0] + "\n", halves[1]));
    }

    /** Slurm executes a prolog itself, so it needs a first line that says how. */
    static String executable(String script) {
        return script.startsWith("#!") ? script : "#!/bin/bash\nset -e\n" + script;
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
