package dev.slurmstack.data;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a misspelt name was meant to be. */
public final class Suggest {
    private static final int MOST_LISTED = 30;

    private Suggest() {}

    /** The candidate that is closest, if any is close enough to be a slip of the hand. */
    public static Optional<String> nearest(String given, Collection<String> candidates) {
        int allowed = Math.max(2, given.length() / 3);
        return closest(given, candidates).filter(best -> distance(given, best) <= allowed);
    }

    /** Whether one letter is wrong, missing or extra. */
    public static boolean isSlip(String given, String candidate) {
        return distance(given, candidate) <= 1;
    }

    /** The candidate that is closest, however far. */
    public static Optional<String> closest(String given, Collection<String> candidates) {
        return candidates.stream()
                .min(Comparator.<String>comparingInt(candidate -> distance(given, candidate))
                        .thenComparing(Comparator.naturalOrder()));
    }

    /** A sentence that suggests one candidate, or lists them all when none is near. */
    public static String sentence(String given, Collection<String> candidates) {
        if (candidates.isEmpty()) {
            return "There is none to choose from.";
        }
        return (candidates.size() > MOST_LISTED ? closest(given, candidates) : nearest(given, candidates))
                .map(best -> "Did you mean " + best + "?")
                .orElseGet(() -> "Use one of: " + String.join(", ", new TreeSet<>(candidates)) + ".");
    }

    private static int distance(String given, String candidate) {
        String start = given.substring(0, Math.min(given.length(), 300));
        return LevenshteinDistance.getDefaultInstance()
                .apply(start.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
    }
}
