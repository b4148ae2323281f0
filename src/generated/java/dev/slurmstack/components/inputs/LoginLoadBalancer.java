// Generated from the stack file's keys by ./mvnw test -Dsnapshots=update. Do not edit.
package dev.slurmstack.components.inputs;

/** The values that the key may have. */
public enum LoginLoadBalancer {
    CLASSIC("classic"),
    PUBLIC("public"),
    INTERNAL("internal");

    private final String word;

    LoginLoadBalancer(String word) {
        this.word = word;
    }

    /** As a stack file has it. */
    @Override
    public String toString() {
        return word;
    }
}
