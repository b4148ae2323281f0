package dev.slurmstack.components;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.pulumi.core.Output;
import com.pulumi.exceptions.RunException;
import dev.slurmstack.components.inputs.Arguments;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Late;
import dev.slurmstack.data.Problem;
import dev.slurmstack.declare.Declarations;
import dev.slurmstack.placing.Surveyor;
import dev.slurmstack.plan.Bundle;
import dev.slurmstack.plan.Exports;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.spec.StackFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The stack as one component knows it: its own arguments, with those of the components that it was given. So parts go
 * through the same checks and the same plan as a whole stack does.
 *
 * @param keys as in a stack file; empty where the caller gave a plan
 * @param outputs by the names of their marks
 */
record Composition(Plan plan, ObjectNode keys, Map<String, Output<?>> outputs, List<Component> parts) {
    /** For the entry points that take a plan. */
    static Composition of(Plan plan, Map<String, Output<String>> secrets, Component... parts) {
        Map<String, Output<?>> outputs = new HashMap<>();
        secrets.forEach((key, secret) -> outputs.put(Declarations.FROM_CONFIG + key, secret));
        return new Composition(plan, obj(), outputs, List.of(parts));
    }

    /** For a cluster, whose name and protection are the stack's. */
    static Composition ofCluster(String type, String name, String section, Arguments args) {
        ObjectNode own = args.keys();
        ObjectNode top = Json.merge(obj("name", name), own.deepCopy().retain("name", "protect"));
        return of(
                type + " " + name,
                top.set(section, own.remove(List.of("name", "protect"))),
                section,
                key -> !key.equals("pools"));
    }

    /** For one entry of a section such as {@code pools}. */
    static Composition ofEntry(String type, String name, String section, Arguments args) {
        ObjectNode own = args.keys();
        String entry = entryName(name, args);
        ObjectNode top = own.deepCopy().retain("cluster", "pools", "slinky", "slurm");
        top.set("entry", obj(section, obj(entry, own.remove(List.of("name", "cluster", "pools", "slinky", "slurm")))));
        String path = section + "." + entry;
        return of(type + " " + name, top, path, key -> (key + ".").startsWith(path + "."));
    }

    static String entryName(String name, Arguments args) {
        return args.keys().path("name").asText(name);
    }

    /**
     * @param given top-level keys, components, and under {@code entry} more keys
     * @param path what the caller's arguments stand under, which a message leaves out
     * @param concerns the keys whose mistakes are the caller's; a part of a stack lacks the rest
     * @throws RunException with every bad argument
     */
    static Composition of(String what, ObjectNode given, String path, Predicate<String> concerns) {
        List<Component> parts = new ArrayList<>();
        Path file = given.remove("file") instanceof POJONode named ? (Path) named.getPojo() : Path.of("arguments");
        JsonNode entry = Json.merge(given.path("entry"));
        for (String key : List.of("cluster", "slinky", "slurm", "pools", "storage", "entry")) {
            if (!given.path(key).isObject() || key.equals("entry")) {
                JsonNode value = Optional.ofNullable(given.remove(key)).orElse(arr());
                (value.isArray() ? value : arr(value))
                        .forEach(item -> parts.addAll(
                                item instanceof POJONode part ? List.of((Component) part.getPojo()) : List.of()));
            }
        }
        ObjectNode keys = Json.overlay(
                obj(),
                Stream.concat(parts.stream().map(part -> part.composition.keys()), Stream.of(given, entry))
                        .toArray(JsonNode[]::new));
        List<String> faults = new ArrayList<>(faultsOf(parts, keys));
        Map<String, Output<?>> outputs = new HashMap<>();
        try {
            StackFile read = StackFile.ofArguments(
                    file,
                    marked(Json.overlay(obj("name", "unnamed"), keys), "", outputs),
                    problem -> Stream.of(problem.key())
                            .filter(key -> concerns.test(key) && (keys.has("name") || !key.equals("eks")))
                            .map(key -> new Problem(
                                    "", 0, key.replaceFirst("^" + Pattern.quote(path + "."), ""), problem.message())));
            if (faults.isEmpty()) {
                return new Composition(
                        Plan.of(read, Mocked.isSo() ? Surveyor.offline() : Surveyor.fromEnvironment()),
                        keys,
                        outputs,
                        parts);
            }
        } catch (BadInput e) {
            faults.add(e.getMessage());
        }
        throw new RunException(what + " has bad arguments:\n"
                + String.join("\n", faults).indent(2).stripTrailing());
    }

    private static List<String> faultsOf(List<Component> parts, ObjectNode keys) {
        if (parts.stream().anyMatch(part -> part.composition.keys().isEmpty())) {
            return List.of("A component that was made from a plan cannot be given here. Make it from its arguments.");
        } else if (parts.stream()
                        .map(part -> part.registrar.marks.value(Exports.KUBECONFIG))
                        .distinct()
                        .count()
                > 1) {
            return List.of("The components that it was given are on different clusters.");
        }
        return keys.has("name")
                ? List.of()
                : List.of("cluster: is required. Give an EksCluster or an ExistingCluster.");
    }

    /** A copy with a mark in place of each output. Its path is the mark's name, which is the same in every run. */
    static JsonNode marked(JsonNode node, String path, Map<String, Output<?>> outputs) {
        if (node instanceof POJONode wrapped && wrapped.getPojo() instanceof Output<?> output) {
            outputs.put(path, output);
            return TextNode.valueOf(Late.of(path, path));
        } else if (node instanceof POJONode wrapped && wrapped.getPojo() instanceof Map.Entry<?, ?> named) {
            return marked(
                    new POJONode(named.getValue()), path.replaceFirst("\\[\\d+]$", ".") + named.getKey(), outputs);
        } else if (node.isArray()) {
            return arr().addAll(IntStream.range(0, node.size())
                    .mapToObj(index -> marked(node.get(index), path + "[" + index + "]", outputs))
                    .toList());
        }
        ObjectNode copy = obj();
        node.forEachEntry(
                (key, value) -> copy.set(key, marked(value, path.isEmpty() ? key : path + "." + key, outputs)));
        return node.isObject() ? copy : node;
    }

    /** For a component that installs the rest of a stack. */
    Composition whole() {
        Component.plainly(plan::valuesWithNoRelease).forEach(name -> {
            throw new RunException("values." + name + ": this stack does not install " + name + ". Remove them.");
        });
        return this;
    }

    Bundle bundle(String key) {
        return plan.bundles().stream()
                .filter(bundle -> bundle.key().equals(key))
                .findFirst()
                .orElseThrow();
    }
}
