package dev.slurmstack.components;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.charts.ChartRenderer;
import dev.slurmstack.data.Json;
import dev.slurmstack.policy.Judge;
import dev.slurmstack.policy.read.ModelBuilder;
import dev.slurmstack.policy.read.ResourceReader;
import dev.slurmstack.policy.read.SentResource;
import dev.slurmstack.policy.rules.PolicyConfig;
import dev.slurmstack.policy.rules.Report;
import dev.slurmstack.support.Registered;
import dev.slurmstack.support.Stacks;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

/** The programs of {@code examples/}, under Pulumi's mocks. */
class ExamplesTest {
    private static Report judged(List<SentResource> sent) {
        var model = new ModelBuilder();
        ResourceReader.read(sent, ChartRenderer.PROFILES_ONLY, model);
        return Judge.judge(model, PolicyConfig.DEFAULTS);
    }

    private static List<String> withoutComponents(List<SentResource> sent) {
        return sent.stream()
                .map(SentResource::type)
                .filter(type -> !type.startsWith("slurmstack:"))
                .sorted()
                .toList();
    }

    @Test
    void thePartsMakeWhatTheSameStackFileMakes() {
        List<SentResource> parts = Registered.by(examples.EverythingInJava::program);
        List<SentResource> whole = Registered.of(Stacks.plan(Stacks.EKS.replace("name: t", "name: lab") + """
                  gpu: {instanceType: g6e.12xlarge, size: 2, shmSize: 32Gi}
                storage: {home: {efs: {}, mountPath: /home}}
                accounting: {}
                users: {pretrain: {uid: 2001, account: research}}
                """));
        assertThat(withoutComponents(parts)).isEqualTo(withoutComponents(whole));
        assertThat(Registered.inputs(parts, "Release/lab-slurm-release"))
                .isEqualTo(Registered.inputs(whole, "Release/lab-slurm-release"));
        assertThat(Registered.inputs(parts, "PersistentVolume/lab-storage-home-volume")
                        .at("/spec/csi/volumeHandle")
                        .asText())
                .isEqualTo(Registered.ofType(parts, "FileSystem").get(0).id());
        assertThat(judged(parts).findings()).isEmpty();
    }

    @Test
    void onTheirControlPlaneWeMakeNoNetworkAndNoAwsProvider() {
        Set<String> providers = ConcurrentHashMap.newKeySet();
        List<SentResource> sent = Registered.by(examples.OnYourOwnEks::program, resource -> {
            if (resource.type.startsWith("aws:")) {
                providers.add(resource.provider.replaceFirst(".*:aws::([^:]*)::.*", "$1"));
            }
        });
        assertThat(providers).containsExactly("mine");
        assertThat(sent)
                .map(SentResource::ref)
                .contains("Cluster/mine")
                .doesNotContain("Cluster/lab-cluster", "aws/lab-cluster-aws", "Addon/lab-cluster-vpc-cni");
        assertThat(Registered.ofType(sent, "Vpc")).isEmpty();
        JsonNode group = Registered.inputs(sent, "NodeGroup/lab-pool-cpu");
        assertThat(group.path("clusterName").asText())
                .isEqualTo(Registered.ofType(sent, "Cluster").get(0).id());
        assertThat(Json.texts(group.path("subnetIds")))
                .containsExactly(Registered.ofType(sent, "Subnet").get(0).id());
        assertThat(group.at("/tags/slurmstack:stack").asText()).isEqualTo("lab");
        assertThat(judged(sent).findings()).isEmpty();
    }

    @Test
    void torchPassReachesEveryPodOfTheirRelease() {
        List<SentResource> sent = Registered.by(examples.TorchPassOnYourRelease::program);
        JsonNode values = Registered.inputs(sent, "Release/slurm").path("values");
        assertThat(values.at("/controller/podSpec/containers/0/name").asText()).isEqualTo("torchpass-sidecar");
        assertThat(List.of(values.at("/loginsets/main"), values.at("/nodesets/gpu")))
                .allMatch(
                        set -> set.at("/podSpec/initContainers/0/name").asText().equals("torchpass-payload"));
        assertThat(values.at("/nodesets/gpu/replicas").asInt()).isEqualTo(2);
        assertThat(values.at("/configFiles/plugstack.conf").asText())
                .isEqualTo("required /opt/torchpass/lib/plugin.so\n");
        assertThat(Registered.ofType(sent, "ConfigMap").stream()
                        .map(map -> map.inputs().at("/metadata/name").asText()))
                .containsAll(values.findValues("configMap").stream()
                        .map(map -> map.path("name").asText())
                        .toList());
    }
}
