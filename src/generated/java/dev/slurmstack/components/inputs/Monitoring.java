// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

/** The values that the key may have. */
public enum Monitoring {
    TRUE("true"),
    FALSE("false"),
    EXISTING("existing");

    private final String word;

    Monitoring(String word) {
        this.word = word;
    }

    /** As a stack file has it. */
    @Override
    public String toString() {
        return word;
    }
}
