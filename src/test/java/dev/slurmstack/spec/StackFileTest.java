package dev.slurmstack.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.support.Cli;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StackFileTest {
    @Test
    void severalMistakesAreAllReportedAtOnce(@TempDir Path folder) {
        Path file = TextFiles.write(folder.resolve("bad.yaml"), """
                name: dev
                eks:
                  regoin: us-east-1
                  version: "1.35"
                pools:
                  system: {role: system, instanceType: m7i.xlarge, size: 2}
                  gpu: {instanceType: g6e.xlrge, size: 2}
                  cpu: {instanceType: c7i.2xlarge, size: -1}
                """);
        for (String command : List.of("check", "rehearse")) {
            Exec.Result result = Cli.run(command, file);
            assertThat(result.status()).isEqualTo(2);
            assertThat(result.output().lines())
                    .containsExactly(
                            file + ":3: eks.regoin: unknown key. Did you mean region?",
                            file
                                    + ":7: pools.gpu.instanceType: unknown instance type \"g6e.xlrge\". Did you mean g6e.xlarge?",
                            file + ":8: pools.cpu.size: -1 is negative. Use a number from 0 to 4096.");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '  a: {size: 1}'                                                       | pools.a.instanceType: is required on EKS
            '  a: {instanceType: c7i.large, size: 010}'                            | no leading zero
            '  a: {instanceType: c7i.large, size: 1, zone: us-west-2a}'            | Did you mean us-east-1a?
            '  a: {instanceType: c7i.large, size: 1, diskSize: 100GB}'             | Did you mean 100Gi?
            '  a: {instanceType: c7i.large, size: 1, taints: ["x:NoSchedul"]}'     | Did you mean NoSchedule?
            '  a: {instanceType: c7i.large, size: 1, labels: {k8s.io/a: b}}'       | EKS keeps the prefix
            '  a: {instanceType: g4ad.xlarge, size: 1}'                            | AMD accelerators
            '  a: {instanceType: c7i.large, size: 1, accelerator: {vendor: ascend}}' | any other needs an `existing` cluster
            '  system: {instanceType: c7i.large, size: 1}'                         | duplicate key system, first given on line 4
            'existing: {context: x}'                                               | cannot be given with `eks`
            'placement: {tolerations: [{key: a, operator: Exists, value: b}]}'     | Exists takes no value
            'placement: {affinity: {nodeAfinity: {}}}'                             | Did you mean nodeAffinity?
            """)
    void aMistakeIsNamedWithItsLine(String line, String message) {
        assertThatThrownBy(() -> Stacks.file(Stacks.EKS + line + "\n"))
                .isInstanceOf(BadInput.class)
                .hasMessageStartingWith("stacks/test.yaml:5: ")
                .hasMessageContaining(message);
    }

    @Test
    void unquotedScalarsAreReadAsMeant() {
        StackSpec spec = Stacks.file(Stacks.EKS.replace("\"1.35\"", "1.30")
                        + "  a: {instanceType: c7i.large, size: 1, labels: {a: true, b: 010, c: 1.10}}\n")
                .spec();
        assertThat(spec.eks().orElseThrow().version()).isEqualTo("1.30");
        assertThat(spec.pools().get("a").labels()).isEqualTo(Map.of("a", "true", "b", "010", "c", "1.10"));
    }

    @Test
    void aMissingFileIsBadInput() {
        Exec.Result result = Cli.run("check", "stacks/none.yaml");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err().strip()).isEqualTo("stacks/none.yaml: no such file");
    }
}
