package dev.slurmstack.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.data.Flaw;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.scaffold.NewProject;
import dev.slurmstack.support.Stacks;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who can reach an EKS cluster's API server and its SSH, and where its add-ons may be placed. */
class EksAccessTest {
    private static final String AWS = "service.beta.kubernetes.io/aws-load-balancer-";

    private static String withEks(String keys) {
        return Stacks.EKS.replace("region:", keys + ", region:");
    }

    private static List<Declared> all(Plan plan, String kind) {
        return plan.declarations().stream()
                .filter(resource -> resource.kind().equals(kind))
                .toList();
    }

    private static JsonNode login(String stack) {
        return Stacks.values(stack).at("/loginsets/main");
    }

    private static Map<String, String> annotations(JsonNode login) {
        return Json.textMap(login.at("/service/metadata/annotations"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            s3Endpoint: true               | 10.0.0.0/8 100.64.0.0/10 172.16.0.0/12 192.168.0.0/16
            allowedCidrs: [192.168.7.0/24] | 10.0.0.0/16 192.168.7.0/24
            allowedCidrs: [192.168.7.0/24], vpc: {id: vpc-01234567, subnets: {us-east-1a: subnet-0aaaaaaa, us-east-1b: subnet-0bbbbbbb}} | 192.168.7.0/24
            """)
    void aPrivateEndpointLetsInTheNetworksAroundIt(String keys, String ranges) {
        Plan plan = Stacks.plan(withEks("privateEndpoint: true, " + keys));
        Declared group = all(plan, "SecurityGroup").get(0);
        JsonNode rule = group.inputs().at("/ingress/0");
        assertThat(Json.texts(rule.path("cidrBlocks"))).containsExactly(ranges.split(" "));
        assertThat(List.of(rule.path("fromPort").asInt(), rule.path("toPort").asInt()))
                .containsOnly(443);
        JsonNode network = all(plan, "Cluster").get(0).inputs().path("vpcConfig");
        assertThat(Json.texts(network.path("securityGroupIds"))).containsExactly(group.id());
        assertThat(network.has("publicAccessCidrs")).isFalse();
    }

    @Test
    void adminsCanAllBeListedAndTheClusterIsNeverReplacedForThat() {
        String setting = "/accessConfig/bootstrapClusterCreatorAdminPermissions";
        assertThat(all(Stacks.plan(Stacks.EKS), "Cluster").get(0).inputs().at(setting))
                .hasToString("true");

        Plan plan = Stacks.plan(withEks("creatorIsAdmin: false, admins: [\"arn:aws:iam::111122223333:role/ci\"]"));
        Declared cluster = all(plan, "Cluster").get(0);
        assertThat(cluster.inputs().at(setting)).hasToString("false");
        assertThat(cluster.options())
                .contains(new Declared.Ignore(setting.substring(1).replace('/', '.')));
        assertThat(all(plan, "kubernetes").get(0).options())
                .contains(new Declared.After(
                        all(plan, "AccessPolicyAssociation").get(0).done()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            creatorIsAdmin: false                       | nobody could use the cluster
            addonVersions: {corends: v1.1.1-eksbuild.1} | Did you mean coredns?
            addonVersions: {coredns: latest}            | such as v1.20.4-eksbuild.2
            allowedCidrs: [10.0.0.0/8]                  | is a private range
            """)
    void aKeyThatCannotWorkIsRefused(String keys, String message) {
        assertThatThrownBy(() -> Stacks.plan(withEks(keys))).hasMessageContaining(message);
    }

    @Test
    void onlyAnAddonWhoseSchemaHasAnAffinityGetsOne() {
        Plan plan = Stacks.plan(Stacks.EKS + """
                placement:
                  nodeSelector: {kubernetes.io/os: linux}
                  affinity:
                    nodeAffinity:
                      requiredDuringSchedulingIgnoredDuringExecution:
                        nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/arch, operator: Exists}]}]
                storage:
                  home: {efs: {}, mountPath: /home}
                  fast: {fsxLustre: {size: 1200Gi}, mountPath: /fast}
                """);
        assertThat(addonsConfiguredWith(plan, "affinity")).containsExactlyInAnyOrder("coredns", "aws-ebs-csi-driver");
        assertThat(addonsConfiguredWith(plan, "nodeSelector")).contains("aws-efs-csi-driver", "aws-fsx-csi-driver");
    }

    private static List<String> addonsConfiguredWith(Plan plan, String field) {
        return all(plan, "Addon").stream()
                .map(Declared::inputs)
                .filter(addon -> addon.path("configurationValues").asText().contains('"' + field + '"'))
                .map(addon -> addon.path("addonName").asText())
                .toList();
    }

    @Test
    void aStackThatNamesNoKindKeepsItsClassicLoadBalancer() {
        JsonNode login = login(Stacks.EKS + "login: {allowedCidrs: [203.0.113.0/24]}\n");
        assertThat(annotations(login))
                .containsOnlyKeys(AWS + "connection-idle-timeout", AWS + "additional-resource-tags");
        assertThat(login.has("extraSshdConfig")).isFalse();
    }

    @Test
    void aNewProjectGetsANetworkLoadBalancer() {
        JsonNode login = login(TextFiles.resource(NewProject.class, "dev.yaml")
                + "  allowedCidrs: [203.0.113.0/24]\nusers: {ada: {uid: 2001, sshKeys: []}}\n");
        assertThat(annotations(login))
                .containsEntry(AWS + "type", "nlb")
                .containsEntry(AWS + "internal", "false")
                .containsEntry(AWS + "cross-zone-load-balancing-enabled", "true");
        assertThat(annotations(login).get(AWS + "target-node-labels")).endsWith("=system");
        assertThat(login.path("extraSshdConfig").asText()).startsWith("ClientAliveInterval 120\nAuthorizedKeysFile");
    }

    @Test
    void privateRangesNeedAnInternalLoadBalancer() {
        String stack = Stacks.EKS + "login: {allowedCidrs: [10.0.0.0/8], loadBalancer: %s}\n";
        assertThat(annotations(login(stack.formatted("internal")))).containsEntry(AWS + "internal", "true");
        assertThat(Stacks.plan(stack.formatted("internal")).flaws()).isEmpty();
        for (String facingOut : List.of("classic", "public")) {
            assertThat(Stacks.plan(stack.formatted(facingOut)).flaws())
                    .map(Flaw::fix)
                    .singleElement()
                    .asString()
                    .contains("`login.loadBalancer: internal`");
        }
    }

    @Test
    void aPublicNetworkLoadBalancerThatIsOpenToTheWorldIsStillRefused() {
        assertThat(Stacks.check(Stacks.EKS + "login: {allowedCidrs: [0.0.0.0/0], loadBalancer: public}\n")
                        .findings())
                .anyMatch(finding -> finding.rule().equals("ssh-exposure"));
    }
}
