package dev.slurmstack.policy.model;

import java.util.Optional;

/**
 * Where an object came from, so that a finding can say what to change.
 *
 * @param file the manifest that holds it; empty if it came from a program
 * @param stackKey the section of the stack file that places it; empty if it is not ours
 * @param valuesPath where its placement sits in the values of {@code owner}, if that is known
 * @param owner the release or add-on that makes it; empty for a plain object
 */
public record Origin(String file, int line, String stackKey, Optional<String> valuesPath, String owner) {
    public static final Origin PLAIN = new Origin("", 0, "", Optional.empty(), "");

    public static Origin inFile(String file, int line) {
        return new Origin(file, line, "", Optional.empty(), "");
    }

    /** The key to set for a field of the pod, such as {@code tolerations}. */
    public String keyFor(String field) {
        String inValues = valuesPath
                .map(path -> (path.isEmpty() ? "" : path + ".") + field + " in the values of " + owner)
                .orElse(
                        owner.isEmpty()
                                ? "the pod's " + field
                                : "the pod's " + field + ", through the values of " + owner);
        if (stackKey.isEmpty()) {
            return inValues;
        }
        return stackKey + "." + field + " in the stack file"
                + (valuesPath.isPresent() ? " (it sets " + inValues + ")" : "");
    }
}
