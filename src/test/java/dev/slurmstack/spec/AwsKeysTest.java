package dev.slurmstack.spec;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.support.Samples;
import dev.slurmstack.support.Stacks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AwsKeysTest {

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
      '  a: {instanceType: [c7i.4xlarge, c7g.4xlarge], size: 1}'              | c7g.4xlarge differs from c7i.4xlarge in its architecture
      '  a: {instanceType: [c7i.4xlarge, c7i.large], size: 1}'                | in its vCPUs
      '  a: {instanceType: [g6e.12xlarge, c7i.12xlarge], size: 1}'            | in its accelerators
      '  a: {instanceType: [c7i.large, c7i.large], size: 1}'                  | names a type twice
      '  a: {instanceType: [], size: 1}'                                      | pools.a.instanceType: is required
      '  a: {instanceType: c7i.large, size: 1, version: "1.36"}'              | and never ahead
      '  a: {instanceType: c7i.large, size: 1, version: "1.31"}'              | up to three versions behind
      '  a: {instanceType: c7i.large, size: {max: 451}}'                      | the 450 nodes of one EKS node group
      '  a: {instanceType: c7i.large, size: {min: 3, max: 2}}'                | pools.a.size.min: is more than `max`
      '  a: {instanceType: c7i.large, size: {min: 3}}'                        | pools.a.size.max: is required
      '  a: {instanceType: c7i.large, size: {max: 3, idle: 10}}'              | Write it with its unit
      '  a: {instanceType: c7i.large, size: {max: 3, idle: 1h1s}}'            | more than the 1h
      '  a: {instanceType: c7i.large, size: 0-3}'                             | Use a whole number
      '  a: {role: system, instanceType: c7i.large, size: {min: 1, max: 3}}'  | has no queue to follow
      'healthChecks: {interval: 1d}'                                          | Use 10s to 12h
      'keda: existing'                                                        | a new cluster has no KEDA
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
