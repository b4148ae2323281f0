package dev.slurmstack.data;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts text into GitHub's Markdown so that it stays text. */
public final class Markdown {
    /** Unseen, and enough to keep GitHub from making a mention, a reference, an emoji or a link. */
    private static final String JOINER = "&#8288;";

    private Markdown() {}

    public static String text(String text) {
        return Words.oneLine(text)
                .replaceAll("[\\\\`*_\\[\\]<>|~&$]", "\\\\$0")
                .replaceAll("(?i)[@#]|:(?=[/a-z+-])|www(?=\\.)", "$0" + JOINER);
    }

    /** The first row is the heading. The cells are Markdown already. */
    public static String table(List<List<String>> rows, String... alignments) {
        return Stream.of(rows.subList(0, 1), List.of(List.of(alignments)), rows.subList(1, rows.size()))
                .flatMap(List::stream)
                .map(row -> "| " + String.join(" | ", row) + " |")
                .collect(Collectors.joining("\n"));
    }
}
