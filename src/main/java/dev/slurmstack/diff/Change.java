package dev.slurmstack.diff;

/**
 * One difference between two versions of a stack.
 *
 * @param object a key of the stack file, a file of Slurm's, or {@code Kind/name}
 * @param reason why it has that effect
 */
public record Change(Effect effect, String object, String what, String reason) {
    public static String fromTo(Object before, Object after) {
        return before + " → " + after;
    }
}
