package dev.slurmstack.policy.rules;

import static java.util.stream.Collectors.joining;

/** {@code docs/policies.md}, from the rules themselves. */
public final class RuleReference {
    private RuleReference() {}

    public static String markdown() {
        return Rules.ALL.stream()
                .map(Rule::about)
                .map(rule -> "### " + rule.id() + "\n\n*" + rule.level() + ".* " + rule.promise() + "\n\nRemedy: "
                        + rule.remedy() + "\n")
                .collect(joining("\n"));
    }
}
