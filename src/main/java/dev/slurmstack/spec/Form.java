package dev.slurmstack.spec;

import java.util.Optional;

/** The forms that a text in the stack file may need to have. */
public enum Form {
    ANY("(?s).*", ""),
    NAME(
            "[a-z]([a-z0-9-]{0,28}[a-z0-9])?",
            "Use at most 30 lower-case letters, digits and '-', starting with a letter."),
    NAMESPACE("[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?", "Use at most 63 lower-case letters, digits and '-'."),
    OBJECT("[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?", "Use lower-case letters, digits, '-' and '.'."),
    LINE("[^\\n\\r]+", "Write one line of text."),
    PATH(
            "(/[A-Za-z0-9_@+-][A-Za-z0-9_.@+-]*|/\\.[A-Za-z0-9_][A-Za-z0-9_.@+-]*)+",
            "Write an absolute path such as /data, with no space and no '/' at its end."),
    REGION("[a-z]{2,4}(-[a-z]+)+-[0-9]", "Write a region such as us-east-1."),
    ZONE("[a-z]{2,4}(-[a-z]+)+-[0-9][a-g]", "Write an availability zone such as us-east-1a."),
    VERSION("1\\.(29|[3-9][0-9])", "Write a minor version from 1.29 on, such as \"1.35\"."),
    OPERATOR("Exists|Equal", "Use Exists or Equal."),
    EFFECT("NoSchedule|PreferNoSchedule|NoExecute", "Use NoSchedule, PreferNoSchedule or NoExecute."),
    RESOURCE(
            "cpu|memory|pods|ephemeral-storage|hugepages-[0-9]+[MG]i|[a-z0-9.-]+/[A-Za-z0-9_.-]+",
            "Use cpu, memory, pods, ephemeral-storage, hugepages-2Mi or a name such as nvidia.com/gpu.");

    private final String pattern;
    private final String advice;

    Form(String pattern, String advice) {
        this.pattern = pattern;
        this.advice = advice;
    }

    public String pattern() {
        return pattern;
    }

    Optional<String> fault(String text) {
        return text.matches(pattern)
                ? Optional.empty()
                : Optional.of("\"" + text.replace("\n", "\\n") + "\" is not allowed here. " + advice);
    }
}
