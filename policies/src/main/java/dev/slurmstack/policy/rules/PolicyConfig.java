package dev.slurmstack.policy.rules;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Problem;
import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.tools.Toolbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * Levels and waivers, in the form that {@code --policy-pack-config} takes.
 *
 * @param json by rule id, an object with {@code enforcementLevel} and any options
 */
public record PolicyConfig(ObjectNode json) {
    public static final String FILE = "policies/config.json";
    public static final String VARIABLE = "SLURMSTACK_POLICY_CONFIG";
    public static final PolicyConfig DEFAULTS = new PolicyConfig(obj());

    /** Not a rule: it sets the level of what could not be seen. */
    public static final String NOT_CHECKED = "not-checked";

    private static final String LEVEL = "enforcementLevel";
    private static final String ALL = "all";
    private static final String CLUSTER = "pod-placement";
    private static final String NODES = "nodes";
    private static final String TOLERATES = "extendedResourceToleration";

    /** The file that the variable names; else the first of these that exists; else the defaults. */
    public static PolicyConfig find(Path... candidates) {
        return locate(candidates).map(PolicyConfig::read).orElse(DEFAULTS);
    }

    public static Optional<Path> locate(Path... candidates) {
        return Toolbox.ofThisProcess()
                .variable(VARIABLE)
                .map(Path::of)
                .or(() -> Arrays.stream(candidates).filter(Files::exists).findFirst());
    }

    public static PolicyConfig read(Path file) {
        return of(file.toString(), Json.parse(file.toString(), TextFiles.read(file, TextFiles.MEBIBYTE)));
    }

    /** The engine lets a misspelt name pass, and the rule then runs at a level that nobody chose. So we refuse it. */
    public static PolicyConfig of(String source, JsonNode written) {
        List<Problem> problems = new ArrayList<>();
        BiConsumer<String, String> problem = (key, message) -> problems.add(new Problem(source, 0, key, message));
        if (!written.isObject()) {
            problem.accept("", "expected an object of rule ids.");
        }
        List<String> names =
                Stream.concat(Stream.of(ALL, NOT_CHECKED), Rules.ids().stream()).toList();
        ObjectNode json = obj();
        Json.sorted(written).forEach((name, value) -> {
            ObjectNode entry = value.isObject() ? Json.merge(value) : obj(LEVEL, value);
            if (!names.contains(name)) {
                problem.accept(name, "unknown rule. " + Suggest.sentence(name, names));
            }
            checkEntry(name, entry, problem);
            json.set(name, entry);
        });
        if (!problems.isEmpty()) {
            throw new BadInput(problems);
        }
        return new PolicyConfig(json);
    }

    private static void checkEntry(String name, ObjectNode entry, BiConsumer<String, String> problem) {
        List<String> options = name.equals(ALL)
                ? List.of(LEVEL)
                : name.equals(CLUSTER) ? List.of(LEVEL, "waivers", NODES, TOLERATES) : List.of(LEVEL, "waivers");
        if (entry.has(TOLERATES) && !entry.path(TOLERATES).isBoolean()) {
            problem.accept(name + "." + TOLERATES, "must be true or false.");
        }
        entry.fieldNames().forEachRemaining(option -> {
            if (!options.contains(option)) {
                problem.accept(name + "." + option, "unknown option. " + Suggest.sentence(option, options));
            }
        });
        List<String> levels = Arrays.stream(Level.values()).map(Level::toString).toList();
        if (entry.has(LEVEL) && !levels.contains(entry.path(LEVEL).asText())) {
            problem.accept(
                    name,
                    "unknown level " + entry.path(LEVEL) + ". "
                            + Suggest.sentence(entry.path(LEVEL).asText(), levels));
        }
        JsonNode waivers = entry.path("waivers");
        boolean sound = waivers.isMissingNode()
                || waivers.isArray()
                        && waivers.valueStream()
                                .allMatch(waiver -> waiver.size() == 2
                                        && Json.text(waiver.path("object")).contains("/")
                                        && !Json.text(waiver.path("reason")).isBlank());
        if (!sound) {
            problem.accept(
                    name + ".waivers",
                    "each waiver needs an object and a reason. Write [{\"object\": \"Kind/name\", \"reason\": \"why\"}].");
        }
    }

    public PolicyConfig overriddenBy(PolicyConfig other) {
        return new PolicyConfig(Json.merge(json, other.json));
    }

    /** The path of a Node list, or the list itself, for a program that creates no nodes. */
    public Optional<JsonNode> nodes() {
        return Optional.of(json.path(CLUSTER).path(NODES)).filter(nodes -> !nodes.isMissingNode());
    }

    public boolean extendedResourceToleration() {
        return json.path(CLUSTER).path(TOLERATES).asBoolean();
    }

    public PolicyConfig strict() {
        return overriddenBy(new PolicyConfig(obj(NOT_CHECKED, obj(LEVEL, Level.MANDATORY.toString()))));
    }

    public Level levelOf(Rule.About rule) {
        return level(rule.id()).or(() -> level(ALL)).orElse(rule.level());
    }

    /** Advisory unless it is set: what could not be seen is said, and stops nothing. */
    public Level levelOfNotChecked() {
        return level(NOT_CHECKED).or(() -> level(ALL)).orElse(Level.ADVISORY);
    }

    private Optional<Level> level(String name) {
        return Json.optionalText(json.path(name).path(LEVEL))
                .map(level -> Level.valueOf(level.toUpperCase(Locale.ROOT)));
    }

    public boolean waives(String rule, String object) {
        return json.path(rule)
                .path("waivers")
                .valueStream()
                .anyMatch(waiver -> waiver.path("object").asText().equals(object));
    }
}
