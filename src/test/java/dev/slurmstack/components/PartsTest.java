package dev.slurmstack.components;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.pulumi.core.Output;
import com.pulumi.resources.ComponentResourceOptions;
import dev.slurmstack.components.inputs.AccessArgs;
import dev.slurmstack.components.inputs.AccessS3Args;
import dev.slurmstack.components.inputs.EksArgs;
import dev.slurmstack.components.inputs.EksVpcArgs;
import dev.slurmstack.components.inputs.ImagesArgs;
import dev.slurmstack.components.inputs.LoginArgs;
import dev.slurmstack.components.inputs.PoolArgs;
import dev.slurmstack.components.inputs.PoolRole;
import dev.slurmstack.components.inputs.StorageBucketArgs;
import dev.slurmstack.components.inputs.StorageEfsArgs;
import dev.slurmstack.policy.read.SentResource;
import dev.slurmstack.support.Registered;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How parts, outputs and a file's keys combine. */
class PartsTest {
    private static final Path DEV = Path.of("stacks/dev.yaml");

    private static EksClusterArgs.Builder eks() {
        return EksClusterArgs.builder().region("us-east-1").version("1.35");
    }

    private static NodePool system(EksCluster cluster) {
        return new NodePool(
                "system",
                NodePoolArgs.builder()
                        .cluster(cluster)
                        .role(PoolRole.SYSTEM)
                        .instanceType("m7i.xlarge")
                        .size(2)
                        .build());
    }

    private static NodePoolArgs.Builder workers(EksCluster cluster) {
        return NodePoolArgs.builder()
                .cluster(cluster)
                .instanceType("c7i.4xlarge")
                .size(2);
    }

    private static com.pulumi.aws.Provider aws(String region) {
        return new com.pulumi.aws.Provider(
                "mine", com.pulumi.aws.ProviderArgs.builder().region(region).build());
    }

    private static List<SentResource> stack(StackArgs.Builder args) {
        return Registered.by(context -> new Stack("dev", args.build()));
    }

    @Test
    void aSingleProviderCountsAsAListOfOneDoes() {
        Set<String> providers = ConcurrentHashMap.newKeySet();
        Registered.by(
                context -> new EksCluster(
                        "lab",
                        eks().build(),
                        ComponentResourceOptions.builder()
                                .provider(aws("us-east-1"))
                                .build()),
                resource -> {
                    if (resource.type.startsWith("aws:")) {
                        providers.add(resource.provider.replaceFirst(".*:aws::([^:]*)::.*", "$1"));
                    }
                });
        assertThat(providers).containsExactly("mine");
    }

    @Test
    void aPoolsOwnProviderMustBeForTheClustersRegion() {
        assertThatThrownBy(() -> Registered.by(context -> new NodePool(
                        "cpu",
                        workers(new EksCluster("lab", eks().build())).build(),
                        ComponentResourceOptions.builder()
                                .provider(aws("eu-west-1"))
                                .build())))
                .hasMessageContaining("your AWS provider is for eu-west-1");
    }

    @ParameterizedTest
    @CsvSource({"controller", "controller.podSpec", "controller.podSpec.volumes", "nodesets.cpu.slurmd.volumeMounts"})
    void anOutputIsRefusedWhereWeMustAddToIt(String path) {
        String[] steps = path.split("\\.");
        Map<String, ?> values = Map.of(steps[steps.length - 1], Output.of(List.of()));
        for (int i = steps.length - 2; i >= 0; i--) {
            values = Map.of(steps[i], values);
        }
        StackArgs.Builder args =
                StackArgs.builder().file(Path.of("stacks/kind.yaml")).values("slurm", values);
        assertThatThrownBy(() -> stack(args))
                .hasMessageContaining("values.slurm." + path + ": is an Output, and we must add to it");
    }

    @Test
    void soIsOneThatWouldGetNoTorchPass() {
        TorchPassArgs args = TorchPassArgs.builder()
                .payloadImage("example.com/payload:1")
                .sidecarImage("example.com/sidecar:1")
                .spankPlugin("/opt/torchpass/plugin.so")
                .profile("true")
                .build();
        assertThatThrownBy(() -> Registered.by(context ->
                        new TorchPass("t", args).addTo(Map.of("nodesets", Map.of("gpu", Output.of(Map.of()))))))
                .hasMessageContaining("values.nodesets.gpu: is an Output");
    }

    @Test
    void anImageThatAnotherResourceNamesIsNotRenamed() {
        String image = "111122223333.dkr.ecr.us-east-1.amazonaws.com/agent:1";
        List<SentResource> sent = stack(StackArgs.builder()
                .file(DEV)
                .images(ImagesArgs.builder().registry("registry.example.com").build())
                .login(LoginArgs.builder()
                        .sidecars(Map.of("name", "agent", "image", Output.of(image)))
                        .build()));
        assertThat(Registered.inputs(sent, "Release/dev-slurm-release")
                        .at("/values/loginsets/main/podSpec/containers/0/image")
                        .asText())
                .isEqualTo(image);
    }

    @Test
    void aMapAddsToTheFilesAndAnAdminGoesByItsName() {
        List<SentResource> sent = stack(StackArgs.builder()
                .file(DEV)
                .pools(Map.of(
                        "more",
                        PoolArgs.builder().instanceType("c7i.4xlarge").size(1).build()))
                .eks(EksArgs.builder()
                        .admins("platform", Output.of("arn:aws:iam::111122223333:role/platform"))
                        .build()));
        assertThat(sent)
                .map(SentResource::ref)
                .contains(
                        "NodeGroup/dev-pool-system",
                        "NodeGroup/dev-pool-more",
                        "AccessEntry/dev-cluster-access-eks.admins.platform");
    }

    @Test
    void aChartInSlurmsNamespaceNeedsSlurm() {
        ChartReleaseArgs.Builder chart = ChartReleaseArgs.builder().chart("oci://example.com/mine");
        assertThatThrownBy(() -> Registered.by(context -> new ChartRelease(
                        "mine",
                        chart.pools(system(new EksCluster("lab", eks().build())))
                                .build())))
                .hasMessageContaining("goes into the namespace slurm, which the SlurmCluster creates");
        List<SentResource> sent = Registered.by(context -> {
            var cluster = new EksCluster("lab", eks().build());
            var slurm = new SlurmCluster(
                    "lab",
                    SlurmClusterArgs.builder()
                            .pools(
                                    system(cluster),
                                    new NodePool("cpu", workers(cluster).build()))
                            .build());
            new ChartRelease("mine", chart.pools(List.of()).slurm(slurm).build());
        });
        assertThat(Registered.inputs(sent, "Release/mine-mine")
                        .path("namespace")
                        .asText())
                .isEqualTo("slurm");
    }

    @Test
    void whatAGivenOperatorWouldNeverSeeIsRefused() {
        assertThatThrownBy(() -> Registered.by(context -> {
                    var cluster = new EksCluster("lab", eks().build());
                    var operator = new SlinkyOperator(
                            "slinky",
                            SlinkyOperatorArgs.builder().pools(system(cluster)).build());
                    new SlurmCluster(
                            "lab",
                            SlurmClusterArgs.builder()
                                    .operator(operator)
                                    .values("cert-manager", Map.of("replicaCount", 2))
                                    .build());
                }))
                .hasMessageContaining("values.cert-manager would not reach");
    }

    @Test
    void aFileSystemGetsAMountTargetInTheZoneOfEveryPool() {
        EksVpcArgs vpc = EksVpcArgs.builder()
                .id("vpc-0123456789")
                .subnets(Map.of(
                        "us-east-1a",
                        "subnet-0000000a",
                        "us-east-1b",
                        "subnet-0000000b",
                        "us-east-1c",
                        "subnet-0000000c"))
                .build();
        List<SentResource> sent = Registered.by(context -> {
            var cluster = new EksCluster("lab", eks().vpc(vpc).build());
            var home = new SharedStorage(
                    "home",
                    SharedStorageArgs.builder()
                            .cluster(cluster)
                            .efs(StorageEfsArgs.builder().build())
                            .mountPath("/home")
                            .build());
            new SlurmCluster(
                    "lab",
                    SlurmClusterArgs.builder()
                            .pools(
                                    system(cluster),
                                    new NodePool(
                                            "cpu",
                                            workers(cluster).zone("us-east-1c").build()))
                            .storage(home)
                            .build());
        });
        assertThat(Registered.ofType(sent, "MountTarget"))
                .map(target -> target.inputs().path("subnetId").asText())
                .containsExactlyInAnyOrderElementsOf(List.of("subnet-0000000a", "subnet-0000000b", "subnet-0000000c"));
    }

    @Test
    void aBucketAndAPolicyMayComeFromOtherResources() {
        List<SentResource> resources = Registered.by(context -> {
            var cluster = new EksCluster("lab", eks().build());
            Output<String> bucket = Output.of("made-here");
            var access = AccessArgs.builder()
                    .s3(AccessS3Args.builder().write(bucket).build())
                    .policies("training", Output.of("arn:aws:iam::111122223333:policy/training"));
            var data = new SharedStorage(
                    "data",
                    SharedStorageArgs.builder()
                            .cluster(cluster)
                            .s3(StorageBucketArgs.builder()
                                    .bucket(bucket)
                                    .readOnly(true)
                                    .build())
                            .mountPath("/data")
                            .build());
            new SlurmCluster(
                    "slurm",
                    SlurmClusterArgs.builder()
                            .cluster(cluster)
                            .pools(
                                    system(cluster),
                                    new NodePool(
                                            "cpu",
                                            workers(cluster)
                                                    .access(access.build())
                                                    .build()))
                            .storage(data)
                            .monitoring(true)
                            .build());
        });
        assertThat(Registered.ofType(resources, "RolePolicy"))
                .map(policy -> policy.inputs().path("policy").asText())
                .filteredOn(policy -> policy.contains("\"arn:aws:s3:::made-here/*\""))
                .map(policy -> policy.contains("PutObject"))
                .containsExactlyInAnyOrder(true, false);
        assertThat(Registered.ofType(resources, "RolePolicyAttachment"))
                .anyMatch(one -> one.inputs().path("policyArn").asText().endsWith("policy/training"));
        assertThat(Registered.ofType(resources, "PodMonitor")).hasSize(1);
    }
}
