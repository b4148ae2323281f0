package dev.slurmstack.policy.rules;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.policy.model.NotChecked;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the rules made of a cluster.
 *
 * @param strict whether what could not be seen refuses it too
 */
public record Report(List<Finding> findings, List<NotChecked> notChecked, List<Finding> waived, boolean strict) {
    public List<Finding> at(Level level) {
        return findings.stream().filter(finding -> finding.level() == level).toList();
    }

    public boolean refuses() {
        return !at(Level.MANDATORY).isEmpty() || notChecked.stream().anyMatch(this::refusesFor);
    }

    public boolean refusesFor(NotChecked gap) {
        return strict && !gap.excused();
    }

    public Report with(NotChecked gap) {
        return new Report(
                findings, Stream.concat(notChecked.stream(), Stream.of(gap)).toList(), waived, strict);
    }

    public String text() {
        var text = new StringBuilder();
        findings.forEach(finding -> text.append(finding.level() + "  " + finding.object() + "  [" + finding.rule()
                + "]\n  " + finding.message() + "\n  Fix: " + finding.fix() + "\n\n"));
        notChecked.forEach(gap -> text.append("not checked  " + gap.object() + "\n  " + gap.reason() + "\n\n"));
        return text + summary();
    }

    public String summary() {
        return at(Level.MANDATORY).size() + " mandatory, " + at(Level.ADVISORY).size() + " advisory, "
                + notChecked.size() + " not checked" + (waived.isEmpty() ? "" : ", " + waived.size() + " waived") + ".";
    }

    public ObjectNode toJson() {
        return obj(
                "findings",
                arr(findings.stream().map(Finding::toJson).toArray()),
                "notChecked",
                arr(notChecked.stream().map(NotChecked::toJson).toArray()));
    }
}
