package dev.slurmstack.policy.rules;

import java.util.Locale;

/** How much a rule's findings weigh. */
public enum Level {
    MANDATORY,
    ADVISORY,
    DISABLED;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
