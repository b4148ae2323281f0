package dev.slurmstack.components;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResource;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.components.inputs.PoolRole;
import dev.slurmstack.data.Json;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.policy.read.SentResource;
import dev.slurmstack.spec.StackFile;
import dev.slurmstack.support.Registered;
import dev.slurmstack.support.Stacks;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a program may give the components, and what it is told when that is wrong. */
class ArgumentsTest {
    private static EksCluster eks() {
        return new EksCluster(
                "lab",
                EksClusterArgs.builder().region("us-east-1").version("1.35").build());
    }

    private static void refused(Runnable program, String... parts) {
        assertThatThrownBy(() -> Registered.by(context -> program.run())).hasMessageContainingAll(parts);
    }

    @Test
    void everyBadArgumentIsReportedAtOnceByItsOwnName() {
        refused(
                () -> new NodePool(
                        "gpu",
                        NodePoolArgs.builder()
                                .cluster(eks())
                                .instanceType("p5.48xlarg")
                                .shmSize("16GB")
                                .zone("eu-west-1a")
                                .build()),
                "NodePool gpu has bad arguments",
                "\n  size: is required",
                "\n  instanceType: unknown instance type",
                "\n  shmSize: ",
                "\n  zone: eu-west-1a is not in us-east-1");
        refused(
                () -> new NodePool("gpu", NodePoolArgs.builder().size(-1).build()),
                "cluster: is required",
                "size: -1 is negative");
        refused(
                () -> new EksCluster(
                        "Lab", EksClusterArgs.builder().version("1").build()),
                "name: ",
                "region: is required",
                "version: ");
        refused(
                () -> new TorchPass("t", TorchPassArgs.builder().build()),
                "\n  spankPlugin: is required",
                "\n  profile: is required");
        refused(
                () -> new SlurmCluster(
                        "s", SlurmClusterArgs.builder().cluster(eks()).build()),
                "pools: there is no node");
    }

    @Test
    void whatOnlyTheWholeCanShowIsRefusedToo() {
        refused(
                () -> new NodePool(
                        "gpu",
                        NodePoolArgs.builder()
                                .cluster(eks())
                                .instanceType("c7i.large")
                                .size(1)
                                .zone("us-east-1c")
                                .build()),
                "gpu needs the subnet us-east-1c");
        refused(
                () -> new ExistingCluster("lab", ExistingClusterArgs.builder().build()),
                "never assumes the current context");
        refused(
                () -> {
                    var other = new ExistingCluster(
                            "other", ExistingClusterArgs.builder().context("c").build());
                    var pool = new NodePool(
                            "cpu",
                            NodePoolArgs.builder()
                                    .cluster(eks())
                                    .instanceType("c7i.large")
                                    .size(1)
                                    .build());
                    new SlurmCluster(
                            "s",
                            SlurmClusterArgs.builder()
                                    .cluster(other)
                                    .pools(pool)
                                    .build());
                },
                "different clusters");
        refused(
                () -> {
                    var aws = new com.pulumi.aws.Provider(
                            "mine",
                            com.pulumi.aws.ProviderArgs.builder()
                                    .region("eu-west-1")
                                    .build());
                    new EksCluster(
                            "lab",
                            EksClusterArgs.builder()
                                    .region("us-east-1")
                                    .version("1.35")
                                    .build(),
                            ComponentResourceOptions.builder().providers(aws).build());
                },
                "your AWS provider is for eu-west-1");
    }

    @Test
    void aKeyThatOnlyAProgramHasIsUnknownInAFile() {
        assertThatThrownBy(() -> Stacks.file(Stacks.text("kind").replace("namespace: hpc", "kubeconfig: x")))
                .hasMessageContaining("existing.kubeconfig: unknown key");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dev", "prod", "npu"})
    void aFileIsOneMoreWayToTheSameArguments(String name) {
        Path file = Path.of("stacks", name + ".yaml");
        Function<List<SentResource>, List<String>> sent = all -> all.stream()
                .map(resource -> resource.ref()
                        + (resource.ref().matches("(Secret|Instance)/.*") ? "" : Json.canonical(resource.inputs())))
                .toList();
        assertThat(sent.apply(Registered.by(context ->
                        new Stack(name, StackArgs.builder().file(file).build()))))
                .isEqualTo(sent.apply(Registered.of(Plan.of(StackFile.read(file)))));
    }

    @Test
    void outputsReachTheirPlacesAndAPasswordOnlyItsSecret() {
        List<SentResource> sent = Registered.by(context -> new Stack("lab", LateProgram.args(Output.of("made"))));
        JsonNode values = Registered.inputs(sent, "Release/lab-slurm-release").path("values");
        assertThat(values.at("/loginsets/main/podSpec/volumes/0/persistentVolumeClaim/claimName")
                        .asText())
                .isEqualTo("made");
        assertThat(values.at("/accounting/storageConfig/host").asText()).isEqualTo("made");
        assertThat(Registered.inputs(sent, "Secret/lab-database-password").toString())
                .contains("aHVzaC1tYWRl");

        assertThat(sent.toString()).doesNotContain("known after up", "hush-made");
    }

    private static List<SentResource> withRawValue(Output<?> value) {
        Map<String, Object> values = new java.util.HashMap<>(Map.of("replicas", value));
        values.put("logLevel", null);
        return Registered.by(context -> new Stack(
                "lab",
                StackArgs.builder()
                        .file(Path.of("stacks/kind.yaml"))
                        .name("lab")
                        .values("slurm-operator", Map.of("operator", values))
                        .build()));
    }

    @Test
    void aNewOutputRunsTheGateAgainAndASecretNeverReachesIt() {
        Function<Output<?>, String> gate = value ->
                Registered.inputs(withRawValue(value), "Job/lab-readiness-job").toString();
        assertThat(gate.apply(Output.of("first")))
                .isEqualTo(gate.apply(Output.of("first")))
                .isNotEqualTo(gate.apply(Output.of("second")));
        assertThat(gate.apply(Output.ofSecret("hush")))
                .doesNotContain("hush")
                .isEqualTo(gate.apply(Output.ofSecret("another")));
    }

    @Test
    void anOutputKeepsItsTypeBesideANull() {
        assertThat(Registered.inputs(withRawValue(Output.of(2)), "Release/lab-operator-slurm-operator")
                        .at("/values/operator/replicas")
                        .isNumber())
                .isTrue();
    }

    @Test
    void aKubernetesProviderOfAParentsIsUsed() {
        Set<String> providers = java.util.concurrent.ConcurrentHashMap.newKeySet();
        Registered.by(
                context -> {
                    var theirs = ComponentResourceOptions.builder()
                            .providers(new com.pulumi.kubernetes.Provider("theirs"))
                            .build();
                    var parent = ComponentResourceOptions.builder()
                            .parent(new ComponentResource("test:index:Parent", "parent", theirs))
                            .build();
                    var cluster = new ExistingCluster(
                            "lab", ExistingClusterArgs.builder().build(), parent);
                    var pool = new NodePool(
                            "system",
                            NodePoolArgs.builder()
                                    .cluster(cluster)
                                    .role(PoolRole.SYSTEM)
                                    .size(1)
                                    .labels("role", "system")
                                    .allocatable(Map.of("cpu", "8", "memory", "32Gi"))
                                    .build());
                    new ChartRelease(
                            "mine",
                            ChartReleaseArgs.builder()
                                    .pools(pool)
                                    .chart("oci://example.com/mine")
                                    .namespace("tools")
                                    .build());
                },
                resource -> {
                    if (resource.type.startsWith("kubernetes:")) {
                        providers.add(resource.provider.replaceFirst(".*:kubernetes::([^:]*)::.*", "$1") + " "
                                + resource.inputs.get("values"));
                    }
                });
        assertThat(providers).containsExactly("theirs {nodeSelector={role=system}}");
    }
}
