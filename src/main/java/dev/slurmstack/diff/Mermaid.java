package dev.slurmstack.diff;

import dev.slurmstack.data.Words;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes boxes as a Mermaid flowchart. No name of the user's is ever an id. */
final class Mermaid {
    private static final int LONGEST_LINE = 80;

    private final StringBuilder text = new StringBuilder("flowchart LR\n");
    private int boxes;

    private Mermaid() {}

    static String of(Box root) {
        var chart = new Mermaid();
        chart.write(root, "");
        return chart.text
                + "  classDef changed stroke:#d29922,stroke-width:3px\n  classDef removed stroke:#f85149,stroke-dasharray:5\n";
    }

    private void write(Box box, String edge) {
        String id = "b" + boxes++;
        String label = box.lines().stream().map(Mermaid::escaped).collect(Collectors.joining("<br>", "\"", "\""));
        text.append("  ")
                .append(edge)
                .append(id)
                .append(
                        switch (box.style()) {
                            case STRUCTURE -> "([" + label + "])";
                            case SAME -> "[" + label + "]";
                            case CHANGED -> "[" + label + "]:::changed";
                            case REMOVED -> "[" + label + "]:::removed";
                        })
                .append('\n');
        box.children().forEach(child -> write(child, id + " --- "));
    }

    /** A label is read as HTML and as Markdown, and a colon inside a word may name an icon. */
    private static String escaped(String line) {
        String brief = Words.oneLine(line.substring(0, Math.min(line.length(), LONGEST_LINE)));
        return Pattern.compile("[^A-Za-z0-9 .,:→-]|:(?! )")
                .matcher(brief)
                .replaceAll(match -> "#" + match.group().codePointAt(0) + ";");
    }
}
