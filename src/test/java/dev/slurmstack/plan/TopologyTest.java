package dev.slurmstack.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.support.Checks;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopologyTest {
    private static final String POOLS = Stacks.EKS + """
              a: {instanceType: g6e.xlarge, size: 2}
              b: {instanceType: c7i.xlarge, size: 0}
              c: {instanceType: p6-b200.48xlarge, size: 1, zone: us-east-1b, shmSize: 8Gi}
            partitions: {a: {default: true}}
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {source: pools} | SwitchName=a Nodes=a-[0-1];SwitchName=b;SwitchName=c Nodes=c-0;SwitchName=zone_us-east-1a Switches=a,b;SwitchName=zone_us-east-1b Switches=c
            {source: pools, type: block} | BlockName=a Nodes=a-[0-1];BlockName=b;BlockName=c Nodes=c-0;BlockSizes=1
            {source: nodeLabels} | SwitchName=a-unlabelled;SwitchName=b-unlabelled;SwitchName=c-unlabelled;SwitchName=c Switches=c-unlabelled;SwitchName=zone_us-east-1a Switches=a-unlabelled,b-unlabelled
            {source: nodeLabels, blockSizes: [2]} | BlockName=a-block0;BlockName=a-block1;BlockName=a-unlabelled;BlockName=b-unlabelled;BlockName=c-block0;BlockName=c-unlabelled;BlockSizes=2
            {blocks: {x: {pools: [a, b]}, y: {nodes: c-0}}, blockSizes: [1, 2]} | BlockName=x Nodes=a-[0-1];BlockName=y Nodes=c-0;BlockSizes=1,2
            """)
    void eachSourceGivesAFileThatTheRulesPass(String topology, String lines) {
        String stack = POOLS + "topology: " + topology + "\n";
        assertThat(Stacks.values(stack)
                        .at("/configFiles/topology.conf")
                        .asText()
                        .lines())
                .containsExactly(lines.split(";"));
        assertThat(Checks.summary(Stacks.check(stack))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {switches: {x: {pools: [a, b]}}}                            | mandatory topology-coverage NodeSet/slurm-worker-c
            {switches: {x: {pools: [a, b, c]}}}                         | advisory topology-zones ConfigMap/slurm-config-extra
            {switches: {x: {pools: [a, b, c]}, y: {switches: [z]}}}     | mandatory topology-valid ConfigMap/slurm-config-extra
            {source: pools, blockSizes: [2, 3]}                         | mandatory topology-valid ConfigMap/slurm-config-extra
            """)
    void aWrittenLayoutIsJudgedLikeAnyOther(String topology, String finding) {
        assertThat(Checks.summary(Stacks.check(POOLS + "topology: " + topology + "\n")))
                .containsExactly(finding);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {switches: {x: {nodes: a-0}, y: {nodes: a-1}}} | splits the pool a
            {switches: {x: {nodes: "d[1-2]"}}}             | d1, d2 is no worker and no external node
            {source: pools, switches: {x: {}}}             | needs exactly one of
            {blocks: {x: {pools: [unheard]}}}              | there is no worker pool unheard. Use one of: a, b, c.
            {source: nodeLabels, type: block}              | blockSizes: is required
            """)
    void badInputNamesItsCause(String topology, String message) {
        assertThatThrownBy(() -> Stacks.file(POOLS + "topology: " + topology + "\n"))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining(message);
    }

    @Test
    void theAgentComesOnlyWhenNeededAndReadsPodsOnlyForTheMirror() {
        assertThat(Stacks.plan(POOLS).agent().isEmpty()).isTrue();
        assertThat(Stacks.plan(POOLS + "topology: {source: pools}\n").agent())
                .map(part -> part.name().replace("t-agent-", ""))
                .containsExactly("account", "nodes-role", "nodes-binding", "deployment");
        assertThat(Stacks.plan(POOLS + "drainMirror: true\n").agent())
                .map(part -> part.name().replace("t-agent-", ""))
                .contains("pods-role");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                | no annotation
            default:a" b      | is not one path
            """)
    void aWorkerThatLearnsNoPathFailsInTime(String annotation, String message, @TempDir Path folder) {
        TextFiles.write(folder.resolve("spec"), annotation);
        Exec.Result result = Exec.of(List.of("sh", "-c", Stacks.script("wait-topology.sh")))
                .with(Map.of(
                        "IN_DIR", folder.toString(), "OUT_DIR", folder.toString(), "TYPE", "tree", "WAIT_SECONDS", "1"))
                .run();
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains(message);
        assertThat(folder.resolve("topology.yaml")).doesNotExist();
    }

    @Test
    void rawValuesMayNotDropTheContainerThatWritesAWorkersFile() {
        assertThatThrownBy(
                        () -> Stacks.file(
                                Stacks.EKS
                                        + "  a: {instanceType: c7i.large, size: 1, values: {podSpec: {initContainers: []}}}\ntopology: {source: pools}"))
                .hasMessageContaining("pools.a.values.podSpec.initContainers: would replace");
    }
}
