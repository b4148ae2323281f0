package dev.slurmstack.diff;

import dev.slurmstack.data.Markdown;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A diff for a pull request. It stays within the 65,536 characters of a comment. */
public final class MarkdownReport {
    private static final int MOST_ROWS = 20;
    private static final int LONGEST_CELL = 400;
    private static final int LONGEST_TABLE = 10_000;
    private static final String LEFT = "---";
    private static final String RIGHT = "--:";

    private final List<String> blocks = new ArrayList<>();

    private MarkdownReport() {}

    public static String of(StackDiff diff) {
        var report = new MarkdownReport();
        report.write(diff);
        return String.join("\n\n", report.blocks);
    }

    private void write(StackDiff diff) {
        blocks.add("## " + Markdown.text(diff.headline()));
        diff.verdicts()
                .forEach(verdict ->
                        blocks.add("> [!" + (diff.fails() ? "CAUTION" : "WARNING") + "]\n> " + Markdown.text(verdict)));
        if (diff.changes().isEmpty()
                && diff.newFindings().isEmpty()
                && diff.fixedFindings().isEmpty()
                && diff.notChecked().isEmpty()
                && diff.bill().groups().stream().noneMatch(Pair::differs)) {
            return;
        }
        table(
                List.of("Effect", "Where", "What", "Why"),
                diff.changes().stream()
                        .map(change -> List.of(
                                change.effect().disrupts()
                                        ? "**" + change.effect() + "**"
                                        : change.effect().toString(),
                                cell(change.object()),
                                cell(change.what()),
                                cell(change.reason()))));
        blocks.add("### Size and cost");
        table(diff.bill().totalsTable(), LEFT, RIGHT, RIGHT, RIGHT);
        table(diff.bill().groupsTable(), LEFT, LEFT, RIGHT, RIGHT);
        blocks.add(Markdown.text(String.join(" ", diff.bill().notes())));
        blocks.add("### Findings");
        blocks.add(diff.newFindings().size() + " new, " + diff.fixedFindings().size() + " fixed.");
        table(
                List.of("", "Rule", "Object", "Finding"),
                Stream.of(
                                diff.newFindings().stream()
                                        .map(finding -> List.of(
                                                "**new**, " + finding.level(),
                                                finding.rule(),
                                                cell(finding.object()),
                                                cell(finding.message()) + "<br>Fix: " + cell(finding.fix()))),
                                diff.fixedFindings().stream()
                                        .map(finding -> List.of(
                                                "fixed",
                                                finding.rule(),
                                                cell(finding.object()),
                                                cell(finding.message()))),
                                diff.notChecked().stream()
                                        .map(gap -> List.of("not checked", "", cell(gap.object()), cell(gap.reason()))))
                        .flatMap(Function.identity()));
        blocks.add("### Pools and topology");
        blocks.add("```mermaid\n"
                + Mermaid.of(Picture.of(diff.latest(), diff.bill().groups())) + "```");
    }

    private void table(List<List<String>> plain, String... alignments) {
        table(
                plain.get(0),
                plain.stream()
                        .skip(1)
                        .map(row -> row.stream().map(MarkdownReport::cell).toList())
                        .toList(),
                alignments);
    }

    private void table(List<String> heading, Stream<List<String>> rows) {
        table(heading, rows.toList(), Collections.nCopies(heading.size(), LEFT).toArray(String[]::new));
    }

    private void table(List<String> heading, List<List<String>> rows, String... alignments) {
        List<List<String>> shown = new ArrayList<>(List.of(heading));
        rows.stream()
                .takeWhile(row -> shown.size() <= MOST_ROWS && shown.toString().length() < LONGEST_TABLE)
                .forEachOrdered(shown::add);
        if (!rows.isEmpty()) {
            blocks.add(Markdown.table(shown, alignments));
        }
        if (shown.size() <= rows.size()) {
            blocks.add("And " + (rows.size() - shown.size() + 1) + " more. The text and JSON formats list them all.");
        }
    }

    private static String cell(String text) {
        return Markdown.text(text.length() > LONGEST_CELL ? text.substring(0, LONGEST_CELL) + "…" : text);
    }
}
