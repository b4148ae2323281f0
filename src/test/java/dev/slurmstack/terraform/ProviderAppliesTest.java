package dev.slurmstack.terraform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.declare.Declarations;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.support.Samples;
import dev.slurmstack.support.Stacks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The AWS side of a stack through the real provider, against moto. Most of the time goes to the provider's waits. */
@Tag("moto")
@Execution(ExecutionMode.CONCURRENT)
class ProviderAppliesTest {
    /** It has every resource that a gap is about. */
    private static final String ALL_GAPS = """
            name: gaps
            eks: {region: us-east-1, version: "1.35", admins: ["arn:aws:iam::111122223333:role/platform"]}
            pools:
              system: {role: system, instanceType: m7i.xlarge, size: 2}
              efa: {instanceType: c6in.32xlarge, size: 2, efa: true, access: {s3: {read: [datasets]}}}
              block: {instanceType: p5.48xlarge, size: 1, zone: us-east-1a, efa: true, capacity: {block: cr-0123456789abcdef0}}
            storage:
              home: {efs: {}, mountPath: /home, backup: {keepDays: 7}}
              linked: {fsxLustre: {size: 1200Gi, s3: {bucket: datasets}}, mountPath: /linked}
            accounting: {database: rds}
            """;

    private static Terraform terraform;

    @BeforeAll
    static void install(@TempDir Path folder) throws IOException {
        terraform = new Terraform(folder);
    }

    static Stream<String> stacksOnEks() {
        return Stream.concat(
                        Stacks.shipped().stream().map(Samples::name), Stream.of("aws-options", "own-vpc", "their-data"))
                .filter(name ->
                        Stacks.file(Samples.all().get(name)).spec().eks().isPresent())
                .filter(name -> name.matches(System.getProperty("stacks", ".*")));
    }

    @ParameterizedTest
    @MethodSource("stacksOnEks")
    void aStackIsAppliedThenUnchangedThenDestroyed(String name) {
        String text = Samples.all().get(name);
        run(text, Stacks.plan(text));
    }

    @Test
    void plantedReferencesThatMotoTakesFailTheRun() {
        String text = Stacks.EKS + "  efa: {instanceType: c6in.32xlarge, size: 2, efa: true}\n";
        Plan plan = Stacks.plan(text);
        Declarations all = plan.declarations();
        Declared publicSubnet = find(all, "Subnet", "public");
        ((ArrayNode) find(all, "LaunchTemplate", "efa").inputs().at("/networkInterfaces/0/securityGroups"))
                .set(1, publicSubnet.id());
        find(all, "Cluster", "")
                .inputs()
                .put("roleArn", find(all, "Role", "nodes").output("arn"));
        find(all, "NodeGroup", "system").inputs().putArray("subnetIds").add(publicSubnet.id());
        find(all, "Addon", "coredns").inputs().put("clusterName", "slurm-another");
        assertThatThrownBy(() -> run(text, plan))
                .hasMessageContaining("wrong references")
                .hasMessageFindingMatch(
                        "security_groups\\[1] is 'subnet-\\w+', which is not the id of an aws_security_group")
                .hasMessageFindingMatch("role_arn is '[^']*nodes[^']*', which is not the ARN of a role that trusts eks")
                .hasMessageFindingMatch("subnet_ids\\[0] is 'subnet-\\w+', which is not a private subnet")
                .hasMessageContaining("cluster_name is 'slurm-another', which is not the name of an aws_eks_cluster");
    }

    @Test
    void aPlantedReferenceThatMotoRefusesFailsTheRun() {
        Plan plan = Stacks.plan(Stacks.EKS);
        Declarations all = plan.declarations();
        find(all, "RouteTable", "public")
                .inputs()
                .put("vpcId", find(all, "InternetGateway", "").id());
        assertThatThrownBy(() -> run(Stacks.EKS, plan))
                .hasMessageContaining("the errors of apply")
                .hasMessageFindingMatch("aws_route_table.*InvalidVpcID.NotFound");
    }

    @Test
    void everyGapIsStillNeeded() {
        var configuration = new Configuration(terraform, Stacks.plan(ALL_GAPS));
        try (var account = new MotoAccount(terraform)) {
            List<String> errors = account.apply(configuration.withWhatMotoLacks());
            assertThat(errors)
                    .as("the errors that no gap explains")
                    .allMatch(error -> MotoGap.ALL.stream().anyMatch(gap -> explains(gap, error)));
            var applied = new References(account.state());
            List<PlannedChange> changes = account.plan(configuration.withNoInputExcused());
            assertThat(MotoGap.ALL.stream()
                            .filter(gap -> !switch (gap.kind()) {
                                case RESOURCE -> errors.stream().anyMatch(error -> explains(gap, error));
                                case INPUT -> changes.stream().anyMatch(change -> change.shows(gap));
                                case OUTPUT ->
                                    applied.resources(gap.type())
                                            .anyMatch(resource -> Json.text(resource.at(gap.pointer()))
                                                    .isEmpty());
                            }))
                    .as("the gaps that did not show: remove them, or add their resource to ALL_GAPS")
                    .isEmpty();
            assertThat(applied.faults(configuration.json(), ALL_GAPS::contains))
                    .as("wrong references")
                    .isEmpty();
        }
    }

    private static boolean explains(MotoGap gap, String error) {
        return gap.kind() == MotoGap.Kind.RESOURCE
                && error.startsWith(gap.type() + ".")
                && error.contains(gap.detail());
    }

    private static void run(String text, Plan plan) {
        ObjectNode configuration = new Configuration(terraform, plan).json();
        try (var account = new MotoAccount(terraform)) {
            assertThat(account.apply(configuration)).as("the errors of apply").isEmpty();
            assertThat(new References(account.state()).faults(configuration, text::contains))
                    .as("wrong references")
                    .isEmpty();
            assertThat(account.plan(configuration).stream().filter(change -> !change.isExcused()))
                    .as("the changes of a second plan")
                    .isEmpty();
            if (configuration.findValues("deletion_protection").stream().anyMatch(JsonNode::booleanValue)) {
                // As its owner must, before the database can go.
                Plan unprotected = Stacks.plan(text.replace("protect: true", "protect: false"));
                configuration = new Configuration(terraform, unprotected).json();
                assertThat(account.apply(configuration))
                        .as("the errors of dropping protect")
                        .isEmpty();
            }
            assertThat(account.destroy(configuration))
                    .as("the errors of destroy")
                    .isEmpty();
            assertThat(account.state().path("resources"))
                    .as("what destroy left")
                    .isEmpty();
        }
    }

    private static Declared find(Declarations all, String kind, String partOfName) {
        return all.stream()
                .filter(resource ->
                        resource.kind().equals(kind) && resource.name().contains(partOfName))
                .findFirst()
                .orElseThrow();
    }
}
