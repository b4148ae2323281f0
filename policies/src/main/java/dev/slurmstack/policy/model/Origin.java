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
public record Origin(Source source, String file, int line, String stackKey, Optional<String> valuesPath, String owner) {
    public static final Origin PLAIN = plain("");

    /** Who wrote it decides how much its neighbours tell about the rest of its namespace. */
    public enum Source {
        /** By hand, or by a program. */
        WRITTEN,
        CHART,
        /** Read back from a cluster. */
        LIVE,
        /** Our stand-in for something that is said to exist. Only its name can be trusted. */
        DECLARED
    }

    public static Origin plain(String stackKey) {
        return new Origin(Source.WRITTEN, "", 0, stackKey, Optional.empty(), "");
    }

    public static Origin inFile(Source source, String file, int line) {
        return new Origin(source, file, line, "", Optional.empty(), "");
    }

    /** Someone else's chart may have reasons that we cannot see. */
    public boolean isForeignChart() {
        return source == Source.CHART && stackKey.isEmpty();
    }

    /** A chart that is not one of those that we install. */
    public boolean isUsersChart() {
        return isForeignChart() || source == Source.CHART && stackKey.startsWith("releases.");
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
