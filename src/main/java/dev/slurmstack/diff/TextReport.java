package dev.slurmstack.diff;

import dev.slurmstack.data.Words;
import dev.slurmstack.policy.rules.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A diff for a terminal. */
public final class TextReport {
    private TextReport() {}

    public static String of(StackDiff diff) {
        List<String> blocks = new ArrayList<>(List.of(diff.headline()));
        diff.changes()
                .forEach(change -> blocks.add(
                        block(change.effect() + "  " + change.object() + ": " + change.what(), change.reason())));
        blocks.add(Words.table(diff.bill().totalsTable()).stripTrailing());
        blocks.add(Words.table(diff.bill().groupsTable()).stripTrailing());
        blocks.add(String.join("\n", diff.bill().notes()));
        diff.newFindings()
                .forEach(finding ->
                        blocks.add(block("new " + title(finding), finding.message(), "Fix: " + finding.fix())));
        diff.fixedFindings().forEach(finding -> blocks.add(block("fixed " + title(finding), finding.message())));
        diff.notChecked().forEach(gap -> blocks.add(block("not checked  " + gap.object(), gap.reason())));
        blocks.add("Findings: " + diff.newFindings().size() + " new, "
                + diff.fixedFindings().size() + " fixed.");
        blocks.addAll(diff.verdicts());
        return String.join("\n\n", blocks);
    }

    private static String title(Finding finding) {
        return finding.level() + "  " + finding.object() + "  [" + finding.rule() + "]";
    }

    private static String block(String... lines) {
        return Stream.of(lines).map(Words::oneLine).collect(Collectors.joining("\n  "));
    }
}
