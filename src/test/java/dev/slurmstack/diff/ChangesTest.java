package dev.slurmstack.diff;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.plan.Pool;
import dev.slurmstack.policy.read.SentResource;
import dev.slurmstack.support.Registered;
import dev.slurmstack.support.Samples;
import dev.slurmstack.support.Stacks;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ChangesTest {
    private static final JsonNode TABLE =
            Json.parse("changes.yaml", TextFiles.read(Path.of("src/test/resources/changes.yaml"), TextFiles.MEBIBYTE));

    /** What the AWS provider marks as forcing a new node group. */
    private static final List<String> FORCE_A_NEW_GROUP = List.of(
            "amiType",
            "capacityType",
            "instanceTypes",
            "diskSize",
            "subnetIds",
            "nodeRoleArn",
            "nodeGroupName",
            "nodeGroupNamePrefix",
            "launchTemplate.id");

    /** Most cases start from the same stack. */
    private static final Map<JsonNode, List<SentResource>> REGISTERED = new HashMap<>();

    record Case(String name, JsonNode row) {
        ObjectNode before() {
            return Json.merge(TABLE.path("bases").path(row.path("base").asText("eks")), row.path("from"));
        }

        ObjectNode after() {
            return Json.merge(before(), row.path("to"));
        }

        StackDiff diff() {
            return Diffs.of(before().toString(), after().toString());
        }

        @Override
        public String toString() {
            return name;
        }
    }

    static List<Case> cases() {
        return TABLE.path("cases")
                .propertyStream()
                .map(row -> new Case(row.getKey(), row.getValue()))
                .toList();
    }

    /** Under another name or region, no resource is the same one. */
    static List<Case> onOneEksCluster() {
        return cases().stream()
                .filter(row -> !row.row().has("base")
                        && !row.row().path("to").has("name")
                        && row.row().at("/to/eks/region").isMissingNode())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void eachChangeGetsItsClass(Case row) {
        StackDiff diff = row.diff();
        if (row.row().has("gives")) {
            assertThat(Diffs.lines(diff))
                    .as("%s", diff.changes())
                    .containsExactlyInAnyOrderElementsOf(Json.texts(row.row().path("gives")));
        } else {
            assertThat(Diffs.lines(diff)).containsAll(Json.texts(row.row().required("has")));
        }
        assertThat(diff.changes()).map(Change::effect).isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void theTableCoversEveryClass() {
        // No key of the stack file leads to an unknown effect, so EveryFieldTest has that class.
        for (Effect effect : EnumSet.complementOf(EnumSet.of(Effect.UNKNOWN))) {
            assertThat(TABLE.path("cases").toString()).contains('"' + effect.toString() + ": ");
        }
    }

    @ParameterizedTest
    @MethodSource("onOneEksCluster")
    void nodesAreReplacedExactlyWhenWhatTheProgramRegistersSaysSo(Case row) {
        Plan old = Stacks.plan(row.before().toString());
        List<SentResource> before = REGISTERED.computeIfAbsent(row.before(), stack -> Registered.of(old));
        List<SentResource> after =
                REGISTERED.computeIfAbsent(row.after(), stack -> Registered.of(Stacks.plan(stack.toString())));
        List<Change> changes = row.diff().changes();
        for (Pool pool : old.pools()) {
            String name = "t-pool-" + pool.name();
            boolean stays = pool.nodes().size() > 0
                    && after.stream().anyMatch(resource -> resource.ref().equals("NodeGroup/" + name));
            boolean forced = stays && !forcing(before, name).equals(forcing(after, name));
            boolean rolled = stays && rolls(before, after, name);
            Optional<Change> verdict = changes.stream()
                    .filter(change -> (change.effect() == Effect.REPLACES_NODES
                                    || change.reason().startsWith("Reserved"))
                            && change.object().equals("pools." + pool.name()))
                    .findFirst();

            assertThat(verdict.isPresent()).as(name).isEqualTo(forced || rolled);
            verdict.ifPresent(change -> assertThat(change.reason().contains("is deleted"))
                    .as(change.reason())
                    .isEqualTo(forced && !pool.isWorker()
                            || !reservation(after, name).isEmpty()
                                    && reservation(after, name).equals(reservation(before, name))));
        }
    }

    private static List<String> reservation(List<SentResource> resources, String name) {
        return Registered.inputs(resources, "LaunchTemplate/" + name).findValuesAsText("capacityReservationId");
    }

    /** A subnet whose range changes is replaced, and so gets another id. */
    private static List<JsonNode> forcing(List<SentResource> resources, String name) {
        JsonNode group = Registered.inputs(resources, "NodeGroup/" + name);
        return Stream.concat(
                        FORCE_A_NEW_GROUP.stream().map(field -> Json.at(group, field)),
                        Registered.ofType(resources, "Subnet").stream()
                                .filter(subnet ->
                                        Json.texts(group.path("subnetIds")).contains(subnet.id()))
                                .map(subnet -> subnet.inputs().path("cidrBlock")))
                .toList();
    }

    private static boolean rolls(List<SentResource> before, List<SentResource> after, String name) {
        JsonNode old = Registered.inputs(before, "NodeGroup/" + name);
        JsonNode next = Registered.inputs(after, "NodeGroup/" + name);
        return !Registered.inputs(before, "LaunchTemplate/" + name)
                        .equals(Registered.inputs(after, "LaunchTemplate/" + name))
                || Stream.of("version", "releaseVersion")
                        .anyMatch(field -> next.has(field) && !next.path(field).equals(old.path(field)));
    }

    static Set<String> samples() {
        return Samples.all().keySet();
    }

    /** So that a key which gains an effect later cannot go unreported. */
    @ParameterizedTest
    @MethodSource("samples")
    void droppingAnyKeyIsReportedIfAndOnlyIfItChangesThePlan(String sample) {
        ObjectNode whole = (ObjectNode) Stacks.yaml(Samples.all().get(sample));
        Optional<Side> before = Diffs.side(whole.toString());
        for (List<String> path : paths(whole, List.of()).toList()) {
            ObjectNode less = whole.deepCopy();
            path.subList(0, path.size() - 1).stream()
                    .<ObjectNode>reduce(less, ObjectNode::withObjectProperty, (first, second) -> second)
                    .remove(path.get(path.size() - 1));
            Plan plan;
            try {
                plan = Stacks.plan(less.toString());
            } catch (BadInput notAStackWithoutIt) {
                continue;
            }
            boolean reported = !new StackDiff(before, Diffs.side(less.toString()), false)
                    .changes()
                    .isEmpty();
            boolean sendsTheSame = plan.declarations()
                    .resources()
                    .equals(before.orElseThrow().plan().declarations().resources());
            assertThat(reported).as("without %s", path).isEqualTo(!sendsTheSame);
        }
    }

    private static Stream<List<String>> paths(JsonNode node, List<String> above) {
        return node.propertyStream().flatMap(entry -> {
            List<String> path =
                    Stream.concat(above.stream(), Stream.of(entry.getKey())).toList();
            return Stream.concat(Stream.of(path), path.size() < 3 ? paths(entry.getValue(), path) : Stream.empty());
        });
    }
}
