package dev.slurmstack.components;

import static dev.slurmstack.data.Json.obj;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.policy.read.SentResource;
import dev.slurmstack.preflight.PlannedResources;
import dev.slurmstack.spec.StackFile;
import dev.slurmstack.support.Registered;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.mockito.Mockito;

class ComponentsTest {
    static List<Path> shipped() {
        return Stream.concat(Stacks.shipped().stream(), Folders.list(Path.of("src/test/resources/stacks")).stream())
                .toList();
    }

    @Test
    void anExistingClusterRegistersNoAwsResourceAndNoNamespaceOfTheUsers() {
        List<SentResource> resources = Registered.of(Stacks.plan(Stacks.text("npu")));
        assertThat(resources).noneMatch(resource -> resource.type().contains("aws"));
        assertThat(Registered.ofType(resources, "Namespace"))
                .extracting(namespace -> namespace.inputs().at("/metadata/name").asText())
                .containsExactly("slurmstack-system");
    }

    /** Otherwise {@code check} would judge another stack than the one that is deployed. */
    @ParameterizedTest
    @MethodSource("shipped")
    void whatPreflightReadsIsWhatIsRegistered(Path file) {
        Plan plan = Plan.of(StackFile.read(file));
        List<SentResource> registered = Registered.of(plan);
        List<SentResource> planned = PlannedResources.of(plan.declarations());
        for (SentResource expected : planned) {
            // A folder of charts changes where a chart is taken from.
            JsonNode inputs = expected.type().startsWith(Declared.PROVIDER)
                    ? obj()
                    : expected.type().equals(SentResource.RELEASE)
                            ? Json.merge(expected.inputs()).without(List.of("chart", "version", "repositoryOpts"))
                            : expected.inputs();
            assertThat(registered)
                    .filteredOn(actual -> actual.type().equals(expected.type())
                            && actual.name().equals(expected.name()))
                    .as("%s with %s", expected.ref(), inputs)
                    .anyMatch(actual -> holds(actual.inputs(), inputs));
        }
        assertThat(registered)
                .filteredOn(resource -> !resource.type().endsWith(":Stack"))
                .hasSameSizeAs(planned);
    }

    private static boolean holds(JsonNode actual, JsonNode expected) {
        if (expected.isObject()) {
            return expected.propertyStream().allMatch(field -> holds(actual.path(field.getKey()), field.getValue()));
        }
        if (expected.isArray()) {
            return actual.size() == expected.size()
                    && IntStream.range(0, expected.size())
                            .allMatch(index -> holds(actual.path(index), expected.get(index)));
        }
        return Unknown.in(expected) || actual.toString().equals(expected.toString());
    }

    @Test
    void aComponentWorksAloneOnAClusterOfTheCallers() {
        Plan plan = Stacks.plan(Stacks.text("npu"));
        List<SentResource> resources = Registered.by(context -> {
            var provider = new com.pulumi.kubernetes.Provider("theirs");
            Cluster cluster = Mockito.mock(Cluster.class);
            Mockito.when(cluster.kubernetes()).thenReturn(provider);
            new SlinkyOperator("mine", cluster, plan, ComponentResourceOptions.Empty);
        });
        assertThat(resources)
                .extracting(SentResource::ref)
                .containsExactlyInAnyOrder(
                        "kubernetes/theirs",
                        "SlinkyOperator/mine",
                        "Release/mine-cert-manager",
                        "Release/mine-slurm-operator-crds",
                        "Release/mine-slurm-operator");
    }
}
