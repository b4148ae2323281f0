package dev.slurmstack.eks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.support.Stacks;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogTest {
    @ParameterizedTest
    @CsvSource({
        "p4d.24xlarge, 96, 8, 4, 4, 250, AL2023_x86_64_NVIDIA",
        "p5.48xlarge, 192, 8, 32, 32, 100, AL2023_x86_64_NVIDIA",
        "p6-b300.48xlarge, 192, 8, 17, 16, 198, AL2023_x86_64_NVIDIA",
        "trn1.32xlarge, 128, 16, 8, 8, 247, AL2023_x86_64_NEURON",
        "g5g.xlarge, 4, 1, 1, 0, 58, AL2023_ARM_64_NVIDIA",
        "m7g.large, 2, 0, 1, 0, 29, AL2023_ARM_64_STANDARD"
    })
    void agreesWithWhatAwsPublishes(
            String name, int vcpus, int accelerators, int cards, int efas, int pods, String ami) {
        InstanceType type = InstanceType.parse(name);
        assertThat(List.of(type.vcpus(), type.accelerators(), type.cards(), type.efas(), Allocatable.maxPods(type)))
                .containsExactly(vcpus, accelerators, cards, efas, pods);
        assertThat(type.amiType()).isEqualTo(ami);
    }

    @Test
    void aDumpOfTheAwsCliBecomesRowsThatReadBack() {
        String table = CatalogWriter.table(Stacks.yaml("""
                InstanceTypes:
                  - InstanceType: x1.large
                    SupportedUsageClasses: [on-demand, spot]
                    ProcessorInfo: {SupportedArchitectures: [arm64]}
                    VCpuInfo: {DefaultVCpus: 4, DefaultThreadsPerCore: 2}
                    MemoryInfo: {SizeInMiB: 8192}
                    GpuInfo: {Gpus: [{Name: T4, Manufacturer: NVIDIA, Count: 2}]}
                    NetworkInfo: {MaximumNetworkInterfaces: 3, Ipv4AddressesPerInterface: 10, EfaInfo: {MaximumEfaInterfaces: 1}}
                  - {InstanceType: mac2.metal, ProcessorInfo: {SupportedArchitectures: [arm64_mac]}}
                """), "a test");
        assertThat(table.lines().filter(line -> !line.startsWith("#")).map(Catalog::read))
                .containsExactly(new InstanceType(
                        "x1.large", true, 4, 2, 8192, "NVIDIA", "T4", 2, 1, 1, 3, 10, 0, List.of("on-demand", "spot")));
    }
}
