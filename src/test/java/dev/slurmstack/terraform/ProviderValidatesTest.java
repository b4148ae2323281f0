package dev.slurmstack.terraform;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.eks.Catalog;
import dev.slurmstack.eks.InstanceType;
import dev.slurmstack.policy.read.SentResource;
import dev.slurmstack.support.Registered;
import dev.slurmstack.support.Samples;
import dev.slurmstack.support.Stacks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The AWS resources that the program really registers, through the real provider's validators. */
@Tag("terraform")
class ProviderValidatesTest {
    private static Terraform terraform;

    @BeforeAll
    static void install(@TempDir Path folder) throws IOException {
        terraform = new Terraform(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"dev", "prod", "elastic", "aws-options", "own-vpc", "teams", "teams-dev", "their-data"})
    void everyStackOnEks(String name) {
        assertThat(terraform.validate(Registered.of(Stacks.plan(Samples.all().get(name)))))
                .isEmpty();
    }

    @Test
    void theLargestTypeOfEachFamilyThatHasEfa() {
        Map<String, InstanceType> largest = Catalog.names().stream()
                .map(InstanceType::parse)
                .filter(type -> type.efas() > 0
                        && (type.maker().isEmpty() || type.vendor().isPresent()))
                .collect(toMap(
                        InstanceType::family,
                        type -> type,
                        (first, second) -> second.efas() > first.efas() ? second : first));
        assertThat(largest)
                .containsKeys("p4d", "p5", "p5e", "p5en", "p6-b200", "p6-b300", "trn1", "trn1n", "trn2", "hpc7a");
        String pools = largest.values().stream()
                .map(type -> "  " + type.family() + ": {instanceType: " + type.name() + ", size: 2, efa: true}\n")
                .collect(joining());
        assertThat(terraform.validate(Registered.of(Stacks.plan(Stacks.EKS + pools))))
                .isEmpty();
    }

    @Test
    void aWrongTaintEffectAndAWrongInterfaceTypeAreRefused() {
        List<SentResource> resources = Registered.of(Stacks.plan(Stacks.text("prod")));
        ((ObjectNode) Registered.inputs(resources, "NodeGroup/prod-pool-h100").at("/taints/0"))
                .put("effect", "NoSchedule");
        ((ObjectNode) Registered.inputs(resources, "LaunchTemplate/prod-pool-h100")
                        .at("/networkInterfaces/1"))
                .put("interfaceType", "efaonly");
        assertThat(terraform.validate(resources))
                .satisfiesExactlyInAnyOrder(
                        said -> assertThat(said).contains("aws_eks_node_group.prod-pool-h100", "NO_SCHEDULE"),
                        said -> assertThat(said).contains("aws_launch_template.prod-pool-h100", "efa-only"));
    }
}
