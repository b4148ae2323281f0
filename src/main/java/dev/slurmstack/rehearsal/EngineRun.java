package dev.slurmstack.rehearsal;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.tools.Exec;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** One {@code pulumi} command that has ended, with the events that it logged. */
public record EngineRun(Exec.Result result, List<JsonNode> events) {
    /** A resource that the command changed, or would. */
    public record Step(String operation, String type, String name) {
        @Override
        public String toString() {
            return operation + " " + type.substring(type.lastIndexOf(':') + 1) + "/" + name;
        }
    }

    /** What a policy said. */
    public record Violation(String rule, String level, String message) {}

    public boolean succeeded() {
        return result.succeeded();
    }

    public List<Step> steps() {
        return of("resourcePreEvent")
                .map(event -> event.path("metadata"))
                .filter(step -> Set.of("create", "update", "delete", "replace")
                        .contains(step.path("op").asText()))
                .map(step -> new Step(
                        step.path("op").asText(),
                        step.path("type").asText(),
                        step.path("urn").asText().replaceFirst(".*::", "")))
                .distinct()
                .toList();
    }

    public List<Violation> violations() {
        return of("policyEvent")
                .map(event -> new Violation(
                        event.path("policyName").asText(),
                        event.path("enforcementLevel").asText(),
                        plain(event.path("message"))))
                .distinct()
                .toList();
    }

    /** Why it failed: the errors that it logged, or else all that it printed. */
    public String failure() {
        String errors = Stream.concat(
                        of("diagnosticEvent")
                                .filter(event -> event.path("severity").asText().equals("error"))
                                .map(event -> plain(event.path("message"))),
                        violations().stream()
                                .filter(violation -> violation.level().equals("mandatory"))
                                .map(violation -> "[" + violation.rule() + "] " + violation.message()))
                .filter(message -> !message.matches("(preview|update) failed"))
                .distinct()
                .collect(joining("\n"));
        return errors.isEmpty() ? result.output().strip() : errors;
    }

    private Stream<JsonNode> of(String kind) {
        return events.stream().filter(event -> event.has(kind)).map(event -> event.path(kind));
    }

    private static String plain(JsonNode message) {
        return message.asText().replaceAll("<\\{%.*?%\\}>", "").strip();
    }
}
