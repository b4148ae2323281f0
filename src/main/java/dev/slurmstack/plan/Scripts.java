package dev.slurmstack.plan;

import static java.util.stream.Collectors.joining;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.Words;
import io.fabric8.kubernetes.api.model.EnvVar;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The shell scripts that pods run. They ship in the jar, so that ShellCheck and tests can run them as they are. */
public final class Scripts {
    private Scripts() {}

    /** @param owner a class of the package that has the script */
    public static String text(Class<?> owner, String name) {
        return TextFiles.resource(owner, name);
    }

    /** A container's {@code command}; its {@code args} become the script's arguments. */
    public static List<String> command(Class<?> owner, String name) {
        String text = text(owner, name);
        return List.of(text.startsWith("#!/bin/sh") ? "sh" : "bash", "-c", literal(text), name);
    }

    /** The script with variables set after its first line. */
    public static String with(Map<String, String> variables, Class<?> owner, String name) {
        String[] halves = text(owner, name).split("\n", 2);
        return new TreeMap<>(variables)
                .entrySet().stream()
                        .map(variable -> variable.getKey() + "=" + Words.shellWord(variable.getValue()) + "\n")
                        .collect(joining("", halves[0] + "\n", halves[1]));
    }

    /** Slurm executes a prolog itself, so it needs a first line that says how. */
    static String executable(String script) {
        return script.startsWith("#!") ? script : "#!/bin/bash\nset -e\n" + script;
    }

    public static List<EnvVar> environment(Map<String, String> variables) {
        return new TreeMap<>(variables)
                .entrySet().stream()
                        .map(variable -> new EnvVar(variable.getKey(), literal(variable.getValue()), null))
                        .toList();
    }

    /** The kubelet expands {@code $(NAME)} in commands and variables, and halves {@code $$}. */
    private static String literal(String text) {
        return text.replaceAll("\\$(?=[$(])", "\\$\\$");
    }

    /** The script without its first line, to be part of another. */
    public static String body(Class<?> owner, String name) {
        return text(owner, name).split("\n", 2)[1];
    }
}
