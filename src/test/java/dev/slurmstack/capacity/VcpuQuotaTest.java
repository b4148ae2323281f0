package dev.slurmstack.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.eks.Catalog;
import dev.slurmstack.eks.InstanceType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VcpuQuotaTest {
    @Test
    void everyTypeOfTheCatalogHasAQuota() {
        assertThat(Catalog.names())
                .isNotEmpty()
                .allMatch(name -> VcpuQuota.of(InstanceType.parse(name), false).isPresent());
    }

    @ParameterizedTest
    @CsvSource({
        "inf2.xlarge, L-1945791B",
        "im4gn.large, L-1216C47A",
        "dl1.24xlarge, L-6E869C2A",
        "hpc7g.4xlarge, L-F7808C92",
        "gr6.4xlarge, L-DB2E81BA"
    })
    void aFamilyIsNotTakenForThatOfItsFirstLetter(String type, String code) {
        assertThat(VcpuQuota.of(InstanceType.parse(type), false).map(VcpuQuota::code))
                .contains(code);
    }
}
