package dev.slurmstack.data;

import java.util.ArrayList;
import java.util.List;

/** Cuts a long stream of YAML documents into parts that can be read side by side. */
final class YamlParts {
    /** YAML allows this inside no value, so a document starts here whatever came before. */
    private static final String MARKER = "\n---\n";

    record Part(String text, int linesAbove) {}

    private YamlParts() {}

    /** Each but the last has at least so many characters. */
    static List<Part> of(String text, int leastLength) {
        List<Part> parts = new ArrayList<>();
        int linesAbove = 0;
        for (int start = 0; start < text.length(); ) {
            int marker = text.indexOf(MARKER, start + leastLength);
            String part = text.substring(start, marker < 0 ? text.length() : marker + 1);
            parts.add(new Part(part, linesAbove));
            linesAbove += lineBreaks(part);
            start += part.length();
        }
        return parts;
    }

    private static int lineBreaks(String text) {
        int count = 0;
        for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
            count++;
        }
        return count;
    }
}
