package dev.slurmstack.components;

import static dev.slurmstack.data.Json.obj;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.pulumi.aws.Provider;
import com.pulumi.core.Output;
import dev.slurmstack.components.inputs.CapacityArgs;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.declare.Declarations;
import dev.slurmstack.support.MockAccount;
import dev.slurmstack.support.Stacks;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What the program makes of an account's answers. */
class SupplyTest {
    private static final JsonNode TABLE = Json.parse(
            "aws-supply.yaml", TextFiles.read(Path.of("src/test/resources/aws-supply.yaml"), TextFiles.MEBIBYTE));
    private static final MockAccount EMPTY = new MockAccount(TABLE.path("account"), Optional.of(List.of()));
    private static final String NOT_OFFERED =
            Stacks.EKS + "  a: {instanceType: p5.48xlarge, size: 1, zone: us-east-1b}\n";

    static Stream<String> cases() {
        return TABLE.path("cases").propertyStream().map(Map.Entry::getKey);
    }

    private static String stack(JsonNode pools) {
        return Json.merge(Stacks.yaml(Stacks.EKS), obj("pools", pools)).toString();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void poolsAreHeldAgainstZonesQuotasAndReservations(String name) {
        JsonNode row = TABLE.path("cases").path(name);
        var account = new MockAccount(
                Json.merge(TABLE.path("account"), row.path("account")),
                row.has("runs") ? MockAccount.deployed(stack(row.path("runs"))) : Optional.of(List.of()));
        Declarations all = Stacks.plan(stack(row.path("pools"))).declarations();
        MockAccount.Run run = account.run(
                context -> SupplyGuard.passed(
                        all, new AccountLookups(new Provider("aws"), new Marks(all, Map.of(), Map.of()))),
                Map.of());
        if (row.has("refuses")) {
            assertThat(run.errors()).contains(row.path("refuses").asText());
        } else {
            assertThat(run.errors()).isEmpty();
            assertThat(run.warnings())
                    .hasSize(row.has("warns") ? 1 : 0)
                    .allSatisfy(warning ->
                            assertThat(warning).contains(row.path("warns").asText()));
        }
    }

    @Test
    void aRefusalComesThroughTheStacksProviderAndBeforeAnyResource() {
        MockAccount.Run run = EMPTY.up(NOT_OFFERED);
        assertThat(run.errors()).contains("us-east-1b does not offer p5.48xlarge");
        assertThat(run.providers()).isNotEmpty().allMatch(provider -> provider.contains("::t-cluster-aws::"));
        assertThat(run.options().keySet()).containsExactly("aws/t-cluster-aws");
    }

    @ParameterizedTest
    @CsvSource({"warn, ''", "off, Set it to refuse or warn"})
    void theConfigCanTurnARefusalIntoAWarning(String level, String error) {
        MockAccount.Run run =
                EMPTY.run(context -> Stack.of(Stacks.plan(NOT_OFFERED)), Map.of("project:awsChecks", level));
        assertThat(run.errors()).contains(error);
        assertThat(run.errors().isEmpty()).isEqualTo(error.isEmpty());
        assertThat(run.warnings()).hasSize(error.isEmpty() ? 1 : 0);
    }

    @Test
    void aPoolOfAJavaProgramIsCheckedWithItsReservationsOutput() {
        MockAccount.Run run = EMPTY.run(
                context -> new NodePool(
                        "gpu",
                        NodePoolArgs.builder()
                                .cluster(new EksCluster(
                                        "t",
                                        EksClusterArgs.builder()
                                                .region("us-east-1")
                                                .version("1.35")
                                                .build()))
                                .instanceType("p5.48xlarge")
                                .size(5)
                                .zone("us-east-1a")
                                .capacity(CapacityArgs.builder()
                                        .reservation(Output.of("cr-00000000"))
                                        .build())
                                .build()),
                Map.of());
        assertThat(run.errors()).contains("pools.gpu: cr-00000000 holds 4 instances");
        assertThat(run.options()).doesNotContainKeys("NodeGroup/gpu", "LaunchTemplate/gpu");
    }
}
