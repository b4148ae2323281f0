package dev.slurmstack.components;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.eks.Allocatable;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.read.SentResource;
import dev.slurmstack.support.Checks;
import dev.slurmstack.support.Registered;
import dev.slurmstack.support.Samples;
import dev.slurmstack.support.Stacks;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the components send to AWS. */
class AwsResourcesTest {
    private static final List<SentResource> PROD = Registered.of(Stacks.plan(Stacks.text("prod")));
    private static final List<SentResource> OPTIONS =
            Registered.of(Stacks.plan(Samples.all().get("aws-options")));

    @ParameterizedTest
    @CsvSource({
        "p5.48xlarge, 32, efa, 31",
        "p6-b300.48xlarge, 17, interface, 16",
        "trn1.32xlarge, 8, efa, 7",
        "g5.8xlarge, 1, efa, 0"
    })
    void eachCardHasOneInterfaceInBothSecurityGroups(String type, int cards, String first, int efaOnly) {
        List<SentResource> resources =
                Registered.of(Stacks.plan(Stacks.EKS + "  w: {instanceType: " + type + ", size: 2, efa: true}\n"));
        JsonNode template = Registered.inputs(resources, "LaunchTemplate/t-pool-w");
        List<JsonNode> interfaces = Json.items(template.path("networkInterfaces"));
        assertThat(interfaces)
                .map(card -> card.path("networkCardIndex").asInt())
                .isEqualTo(IntStream.range(0, cards).boxed().toList());
        assertThat(interfaces.get(0).path("interfaceType").asText()).isEqualTo(first);
        assertThat(interfaces)
                .filteredOn(card -> card.path("interfaceType").asText().equals("efa-only"))
                .hasSize(efaOnly);
        String own = Registered.ofType(resources, "SecurityGroup").get(0).id();
        assertThat(interfaces)
                .allMatch(card -> Json.texts(card.path("securityGroups")).equals(List.of("sg-cluster", own)));
        assertThat(template.at("/placement/groupName").asText())
                .isEqualTo(Registered.ofType(resources, "PlacementGroup").get(0).id());
        assertThat(Registered.inputs(resources, "NodeGroup/t-pool-w").path("subnetIds"))
                .hasSize(1);
    }

    @Test
    void aCapacityBlockIsNamedInTheTemplateAndHasNoPlacementGroup() {
        JsonNode template = Registered.inputs(PROD, "LaunchTemplate/prod-pool-h100");
        JsonNode group = Registered.inputs(PROD, "NodeGroup/prod-pool-h100");
        assertThat(template.findValuesAsText("capacityReservationId")).containsExactly("cr-0123456789abcdef0");
        assertThat(template.path("instanceType").asText()).isEqualTo("p5.48xlarge");
        assertThat(template.has("placement") || group.has("instanceTypes")).isFalse();
        assertThat(group.path("capacityType").asText()).isEqualTo("CAPACITY_BLOCK");
        assertThat(Registered.ofType(PROD, "PlacementGroup"))
                .extracting(SentResource::name)
                .containsExactly("prod-pool-trainium-us-east-1b-trn1");
    }

    @Test
    void aReservationUsesItsOwnPlacementGroupSubnetAndPinnedAmi() {
        JsonNode template = Registered.inputs(OPTIONS, "LaunchTemplate/options-pool-reserved");
        JsonNode group = Registered.inputs(OPTIONS, "NodeGroup/options-pool-reserved");
        assertThat(template.at("/placement/groupName").asText()).isEqualTo("ours");
        assertThat(new String(
                        java.util.Base64.getDecoder()
                                .decode(template.path("userData").asText()),
                        UTF_8))
                .contains("strategy: RAID0");
        assertThat(group.path("releaseVersion").asText()).isEqualTo("1.35.0-20260801");
        assertThat(group.at("/subnetIds/0").asText())
                .isEqualTo(Registered.ofType(OPTIONS, "Subnet").stream()
                        .filter(subnet ->
                                subnet.inputs().path("cidrBlock").asText().equals("100.64.0.0/20"))
                        .findFirst()
                        .orElseThrow()
                        .id());
        assertThat(Registered.inputs(OPTIONS, "NodeGroup/options-pool-spot")
                        .path("capacityType")
                        .asText())
                .isEqualTo("SPOT");
        assertThat(Json.texts(
                        Registered.inputs(OPTIONS, "Cluster/options-cluster").at("/vpcConfig/publicAccessCidrs")))
                .containsExactly("198.51.100.0/24");
    }

    @Test
    void theDatabaseGetsThePasswordThatSlurmdbdReadsAndLustreItsOwnAddress() {
        String kept = Registered.inputs(PROD, "Secret/prod-database-password")
                .at("/data/password")
                .asText();
        JsonNode database = Registered.inputs(PROD, "Instance/prod-database");
        assertThat(database.path("password").asText())
                .isEqualTo(new String(java.util.Base64.getDecoder().decode(kept), UTF_8))
                .matches("[0-9a-f]{40}");
        assertThat(Registered.inputs(PROD, "Service/prod-database-address")
                        .at("/spec/externalName")
                        .asText())
                .startsWith("instance-");
        assertThat(Registered.inputs(PROD, "PersistentVolume/prod-storage-scratch-volume")
                        .at("/spec/csi/volumeAttributes/dnsname")
                        .asText())
                .startsWith("fs-");
        assertThat(Registered.ofType(PROD, "SecurityGroupIngressRule"))
                .map(rule -> rule.inputs().path("fromPort").asInt())
                .containsExactlyInAnyOrder(988, 1018);
    }

    @Test
    void nodesAndDataAreLockedDownAndTagged() {
        assertThat(Registered.ofType(OPTIONS, "LaunchTemplate"))
                .hasSize(3)
                .map(SentResource::inputs)
                .allSatisfy(template -> {
                    assertThat(template.at("/metadataOptions/httpTokens").asText())
                            .isEqualTo("required");
                    assertThat(template.findValuesAsText("encrypted")).containsExactly("true");
                    assertThat(template.findValuesAsText("team")).containsExactly("research", "research", "research");
                });
        assertThat(Registered.inputs(OPTIONS, "aws/options-cluster-aws").toString())
                .contains("research");
        assertThat(Registered.inputs(PROD, "Instance/prod-database")
                        .path("storageEncrypted")
                        .asBoolean())
                .isTrue();
        assertThat(Registered.ofType(PROD, "AccessPolicyAssociation"))
                .map(access -> access.inputs().path("principalArn").asText())
                .containsExactly("arn:aws:iam::111122223333:role/platform");
        assertThat(Registered.ofType(OPTIONS, "AccessPolicyAssociation"))
                .map(access -> access.inputs().path("policyArn").asText().replaceFirst(".*/", ""))
                .containsExactlyInAnyOrder("AmazonEKSClusterAdminPolicy", "AmazonEKSAdminViewPolicy");
    }

    @Test
    void s3IsReachedFromThePrivateSubnetsWithoutTheNatGateway() {
        JsonNode endpoint = Registered.inputs(PROD, "VpcEndpoint/prod-cluster-network-s3");
        assertThat(endpoint.path("vpcEndpointType").asText()).isEqualTo("Gateway");
        assertThat(endpoint.path("serviceName").asText()).isEqualTo("com.amazonaws.us-east-1.s3");
        assertThat(Json.texts(endpoint.path("routeTableIds")))
                .containsExactly(Registered.inputs(PROD, "Route/prod-cluster-network-private")
                        .path("routeTableId")
                        .asText());
    }

    @ParameterizedTest
    @ValueSource(strings = {"sg", "sg-lab"})
    void noSecurityGroupIsNamedAsAnIdIsAndNoOtherIsRenamed(String name) {
        String stack = Stacks.text("prod").replace("name: prod", "name: " + name);
        assertThat(Registered.ofType(Registered.of(Stacks.plan(stack)), "SecurityGroup"))
                .hasSameSizeAs(Registered.ofType(PROD, "SecurityGroup"))
                .isNotEmpty()
                .allMatch(group -> group.inputs().path("namePrefix").asText().startsWith("slurm-" + name + "-"));
        assertThat(Registered.ofType(PROD, "SecurityGroup"))
                .noneMatch(group -> group.inputs().has("namePrefix"));
    }

    @Test
    void inTheUsersVpcNoNetworkIsCreated() {
        List<SentResource> resources = Registered.of(Stacks.plan(Samples.all().get("own-vpc")));
        assertThat(resources)
                .noneMatch(resource -> resource.ref().matches("(Vpc|VpcEndpoint|Subnet|NatGateway|Route)/.*"));
        assertThat(Json.texts(Registered.inputs(resources, "NodeGroup/own-vpc-pool-hpc")
                        .path("subnetIds")))
                .containsExactly("subnet-0bbbbbbbbbbbbbbbb");
        assertThat(Registered.inputs(resources, "Cluster/own-vpc-cluster")
                        .at("/vpcConfig/endpointPublicAccess")
                        .asBoolean(true))
                .isFalse();
    }

    @Test
    void aZoneHoldsAThousandNodesAndALargerPoolIsToldToTakeItsOwnSubnet() {
        String prod = Stacks.text("prod");
        assertThat(Stacks.check(prod.replace("size: 64\n", "size: 1024\n")).findings())
                .isEmpty();
        assertThat(Checks.summary(Stacks.check(prod.replace("size: 64\n", "size: 1500\n"))))
                .containsExactly("mandatory aws-subnet-size Subnet/prod-cluster-network-private-us-east-1a");
        assertThat(Stacks.check(prod.replace("size: 64\n", "size: 1500\n    subnet: 100.64.0.0/18\n"))
                        .findings())
                .isEmpty();
    }

    @Test
    void workersGetEveryEfaAndHugePagesAndAdviceOnTheStockImage() {
        Resources limits = Stacks.workload(Stacks.model(Stacks.text("prod")), "NodeSet/slurm-worker-h100")
                .pod()
                .runs("slurmd")
                .orElseThrow()
                .limits();
        assertThat(List.of(
                        limits.get(Allocatable.EFA), limits.get(Allocatable.HUGEPAGES), limits.get("nvidia.com/gpu")))
                .containsExactly(32L, 5 * Quantity.GI, 8L);
        assertThat(Checks.summary(Stacks.check(Stacks.EKS + "  w: {instanceType: c5n.18xlarge, size: 2, efa: true}\n")))
                .containsExactly("advisory stock-image NodeSet/slurm-worker-w");
    }
}
