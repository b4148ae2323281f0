package dev.slurmstack.diff;

import static dev.slurmstack.data.Json.arr;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.support.Samples;
import dev.slurmstack.support.Stacks;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Changes the declarations themselves, as a later feature might that tells {@code diff} nothing. */
class EveryFieldTest {
    private static Side with(Side side, String key, Optional<ObjectNode> inputs) {
        Map<String, Declared> declared = new HashMap<>(side.declared());
        declared.compute(key, (same, resource) -> inputs.map(resource::with).orElse(null));
        return new Side(side.plan(), declared, side.model(), side.report(), side.profiled());
    }

    private static Stream<com.fasterxml.jackson.core.JsonPointer> leaves(
            JsonNode node, com.fasterxml.jackson.core.JsonPointer at) {
        if (node.isArray() && !node.isEmpty()) {
            // The items of a list are alike, and one of a p5's 32 cards shows as much as all.
            return Stream.of(0, node.size() - 1)
                    .distinct()
                    .flatMap(index -> leaves(node.get(index), at.appendIndex(index)));
        }
        return node.isEmpty()
                ? Stream.of(at)
                : node.propertyStream().flatMap(field -> leaves(field.getValue(), at.appendProperty(field.getKey())));
    }

    private static ObjectNode changed(ObjectNode inputs, com.fasterxml.jackson.core.JsonPointer leaf) {
        ObjectNode copy = inputs.deepCopy();
        JsonNode old = copy.at(leaf);
        JsonNode next = arr(old.isNumber()
                        ? (Object) (old.asInt() + 1)
                        : old.isBoolean() ? (Object) !old.asBoolean() : old.asText() + "1")
                .get(0);
        if (copy.at(leaf.head()) instanceof ArrayNode list) {
            list.set(leaf.last().getMatchingIndex(), next);
        } else {
            ((ObjectNode) copy.at(leaf.head())).set(leaf.last().getMatchingProperty(), next);
        }
        return copy;
    }

    @ParameterizedTest
    @ValueSource(strings = {"prod", "elastic", "own-vpc", "everything"})
    void noFieldOfAnyResourceChangesUnreported(String sample) {
        Side side = Diffs.side(Samples.all().get(sample)).orElseThrow();
        assertThat(Changes.between(Optional.of(side), Optional.of(side))).isEmpty();
        int tried = 0;
        for (Declared resource : side.declared().values()) {
            var fields = leaves(resource.inputs(), com.fasterxml.jackson.core.JsonPointer.empty())
                    .filter(leaf -> !leaf.matches())
                    .toList();
            for (var leaf : fields) {
                Side other = with(side, resource.key(), Optional.of(changed(resource.inputs(), leaf)));
                assertThat(Changes.between(Optional.of(side), Optional.of(other)))
                        .as("%s %s", resource.key(), leaf)
                        .isNotEmpty();
                tried++;
            }
        }
        assertThat(tried).isGreaterThan(400);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Instance", "LustreFileSystem", "Cluster", "NodeGroup", "Release", "StorageClass"})
    void aFieldWithNoClassHasAnUnknownEffectEvenBesideAHarmlessChange(String kind) {
        Side before = Diffs.side(Stacks.text("prod")).orElseThrow();
        Side harmless = Diffs.side(Stacks.text("prod") + "gate: {jobOptions: [--qos=a]}\n")
                .orElseThrow();
        assertThat(new StackDiff(Optional.of(before), Optional.of(harmless), false).fails())
                .isFalse();

        Declared one = harmless.declared().values().stream()
                .filter(resource -> resource.kind().equals(kind))
                .findFirst()
                .orElseThrow();
        Side after =
                with(harmless, one.key(), Optional.of(one.inputs().deepCopy().put("novel", true)));
        var diff = new StackDiff(Optional.of(before), Optional.of(after), false);
        assertThat(diff.changes().get(0).effect()).hasToString("effect unknown");
        assertThat(diff.changes().get(0).what()).isEqualTo("changes in novel");
        assertThat(diff.fails()).isTrue();
    }

    @Test
    void soHasAResourceThatGoesWithNoLineOfItsOwn() {
        Side before = Diffs.side(Stacks.text("prod")).orElseThrow();
        Side after = with(before, "aws:rds/instance:Instance::prod-database", Optional.empty());
        assertThat(Diffs.lines(new StackDiff(Optional.of(before), Optional.of(after), false)))
                .containsExactly("effect unknown: Instance/prod-database");
    }
}
