package dev.slurmstack.cli;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.policy.model.Origin;
import dev.slurmstack.policy.rules.Level;
import dev.slurmstack.policy.rules.PolicyConfig;
import dev.slurmstack.policy.rules.Report;
import dev.slurmstack.policy.rules.Rule;
import dev.slurmstack.policy.rules.Rules;
import dev.slurmstack.spec.StackFile;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A report as SARIF 2.1.0, which GitHub shows as annotations. */
final class Sarif {
    private Sarif() {}

    /** @param fallback the file for a finding that has none of its own */
    static ObjectNode of(Report report, Optional<StackFile> stack, String fallback) {
        List<ObjectNode> rules = new ArrayList<>();
        Rules.ALL.stream()
                .map(Rule::about)
                .forEach(rule -> rules.add(rule(rule.id(), rule.promise(), rule.remedy(), level(rule.level()))));
        rules.add(
                rule(PolicyConfig.NOT_CHECKED, "Everything could be seen.", "Supply what the message names.", "note"));
        ArrayNode results = arr();
        report.findings()
                .forEach(finding -> results.add(result(
                        finding.rule(),
                        level(finding.level()),
                        finding.object(),
                        finding.sentence(),
                        location(finding.origin(), stack, fallback))));
        report.notChecked()
                .forEach(gap -> results.add(result(
                        PolicyConfig.NOT_CHECKED,
                        report.refusesFor(gap) ? "error" : "note",
                        gap.object(),
                        gap.object() + ": " + gap.reason(),
                        location(Origin.PLAIN, stack, fallback))));
        return obj(
                "$schema", "https://json.schemastore.org/sarif-2.1.0.json",
                "version", "2.1.0",
                "runs",
                        arr(obj(
                                "tool",
                                obj(
                                        "driver",
                                        obj("name", "slurmstack", "version", Pins.SLURMSTACK_VERSION, "rules", rules)),
                                "results",
                                results)));
    }

    private static ObjectNode rule(String id, String promise, String remedy, String level) {
        return obj(
                "id",
                id,
                "shortDescription",
                obj("text", promise),
                "help",
                obj("text", remedy),
                "defaultConfiguration",
                obj("level", level));
    }

    private static ObjectNode result(String rule, String level, String object, String message, ObjectNode location) {
        return obj(
                "ruleId",
                rule,
                "level",
                level,
                // Brackets make a link there.
                "message",
                obj("text", message.replaceAll("[\\[\\]]", "\\\\$0")),
                "locations",
                arr(obj("physicalLocation", location, "logicalLocations", arr(obj("fullyQualifiedName", object)))));
    }

    private static String level(Level level) {
        return level == Level.MANDATORY ? "error" : "warning";
    }

    private static ObjectNode location(Origin origin, Optional<StackFile> stack, String fallback) {
        boolean own = !origin.file().isEmpty();
        Path file = Path.of(
                        own
                                ? origin.file()
                                : stack.map(found -> found.fileOf(origin.stackKey()))
                                        .orElse(fallback))
                .toAbsolutePath()
                .normalize();
        Path here = Path.of("").toAbsolutePath();
        URI uri = file.startsWith(here) ? here.toUri().relativize(file.toUri()) : file.toUri();
        int line = own
                ? origin.line()
                : stack.map(found -> found.lineOf(origin.stackKey())).orElse(1);
        return obj("artifactLocation", obj("uri", uri.toASCIIString()), "region", obj("startLine", Math.max(1, line)));
    }
}
