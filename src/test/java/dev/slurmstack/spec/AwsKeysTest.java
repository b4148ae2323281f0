package dev.slurmstack.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.support.Samples;
import dev.slurmstack.support.Stacks;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AwsKeysTest {
    private static final String BLOCK = Stacks.EKS
            + "  a: {instanceType: p5.48xlarge, size: 2, zone: us-east-1a, capacity: {block: cr-0123456789abcdef0, start: 2027-01-04, end: 2027-01-11T12:30:00+01:00}}\n";

    private static StackFile at(String time, String text) {
        return StackFile.parse(Path.of("test.yaml"), text, chart -> true, Optional.of(Instant.parse(time)));
    }

    @ParameterizedTest
    @CsvSource({"2027-01-04T11:29:59Z, Use 0 until then", "2027-01-11T10:50:00Z, name a new block"})
    void outsideItsDatesABlockTakesOnlyASizeOfZero(String time, String advice) {
        assertThatThrownBy(() -> at(time, BLOCK))
                .hasMessageContaining("pools.a.size")
                .hasMessageContaining(advice);
        assertThat(at(time, BLOCK.replace("size: 2, zone", "size: 0, zone"))
                        .spec()
                        .pools()
                        .get("a")
                        .size())
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"2027-01-04T11:30:00Z", "2027-01-11T10:49:59Z"})
    void insideThemItTakesAny(String time) {
        assertThat(at(time, BLOCK).spec().pools().get("a").size()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      '  a: {instanceType: c7i.large, size: 1, efa: true}'                    | c7i.large has no EFA
      '  a: {instanceType: c7i.large, size: 1, capacity: on-demand}'          | Did you mean onDemand?
      '  a: {instanceType: c7i.large, size: 1, localScratch: /x}'             | has no local disk
      '  a: {instanceType: c7i.large, size: 1, amiRelease: 1.34.1-20260101}'  | is not for Kubernetes 1.35
      '  a: {instanceType: c7i.large, size: 1, subnet: 10.0.64.0/20}'         | overlaps 10.0.0.0/16
      '  a: {instanceType: c7i.large, size: 1, subnet: 192.168.0.0/20}'       | the same private block
      '  a: {instanceType: p5.48xlarge, size: 1, capacity: {block: cr-01234567}}' | pools.a.zone: is required
      '  a: {instanceType: p5.48xlarge, size: 1, zone: us-east-1a, capacity: {block: cr-01234567, placementGroup: x}}' | cannot be in a placement group
      '  a: {instanceType: p5.48xlarge, size: 1, zone: us-east-1a, capacity: {block: cr-01234567, spot: true}}' | Keep one
      '  a: {instanceType: p5.48xlarge, size: 1, zone: us-east-1a, capacity: {block: cr-01234567, end: 01/02/2027}}' | is not a time
      'storage: {s: {fsxLustre: {size: 5000Gi}, mountPath: /s}}'              | Did you mean 7200Gi?
      'storage: {s: {mountPath: /s}}'                                         | needs exactly one of
      'storage: {slurm-mariadb: {efs: {}, mountPath: /s}}'                    | a claim of Slurm's own
            'accounting: {database: rds, size: 5Gi}'                                | the 20Gi that RDS needs
      """)
    void aMistakeIsNamedWithItsLine(String line, String message) {
        assertThatThrownBy(() -> Stacks.file(Stacks.EKS + line + "\n"))
                .isInstanceOf(BadInput.class)
                .hasMessageStartingWith("stacks/test.yaml:5: ")
                .hasMessageContaining(message);
    }

    @Test
    void theUsersVpcNeedsASubnetInEveryZoneThatIsUsed() {
        assertThatThrownBy(
                        () -> Stacks.file(Samples.all().get("own-vpc").replace("zone: us-east-1b", "zone: us-east-1c")))
                .hasMessageContaining("pools.hpc.zone: there is no subnet in us-east-1c");
    }
}
