package dev.slurmstack.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.rules.Level;
import dev.slurmstack.slurm.ConfLine;
import dev.slurmstack.support.Checks;
import dev.slurmstack.support.Stacks;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The settings without which jobs are refused, starved or misplaced. */
class JobSettingsTest {
    private static final String GPU = Stacks.EKS + "  gpu: {instanceType: p5.48xlarge, size: 2}\n";
    private static final String METAL = GPU + """
            controller: {address: 192.0.2.1}
            externalNodes: {metal: {names: "cn[1-2]", cpus: 8, memory: 8Gi%s}}
            """;

    private static List<String> conf(String stack) {
        return Stacks.values(stack).at("/controller/extraConf").asText().lines().toList();
    }

    private static long ofPartition(String stack, String pool, String key) {
        return Long.parseLong(ConfLine.parse(
                        0,
                        Stacks.values(stack)
                                .at("/nodesets/" + pool + "/partition/config")
                                .asText())
                .get(key)
                .orElse("0"));
    }

    private static long memoryForJobs(String stack, String pool) {
        return Stacks.values(stack)
                .at("/nodesets/" + pool + "/slurmd/env")
                .valueStream()
                .filter(variable -> variable.path("name").asText().equals("POD_MEMORY"))
                .mapToLong(variable -> variable.path("value").asLong())
                .sum();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            metrics: false                                                        | PropagateResourceLimitsExcept=MEMLOCK | AccountingStorageEnforce
            metrics: false                                                        | MpiDefault=pmix                       | TaskProlog
            metrics: false                                                        | SlurmdParameters=numa_node_as_socket  | SchedulerParameters
            slurmConf: {propagateResourceLimits: NONE}                            | propagateResourceLimits=NONE          | PropagateResourceLimitsExcept
            slurmConf: {SlurmdParameters: contain_spank}                          | SlurmdParameters=contain_spank,numa_node_as_socket | TaskProlog
            slurmConf: {SlurmdParameters: l3cache_as_socket}                      | SlurmdParameters=l3cache_as_socket    | TaskProlog
            gpuHealthCheck: true\\nslurmConf: {schedulerParameters: bf_continue}   | schedulerParameters=bf_continue,nohold_on_prolog_fail | SchedulerParameters
            accounting: {}                                                        | AccountingStorageEnforce=associations,limits,qos | EnforcePartLimits
            accounting: {}\\npartitions: {gpu: {allowAccounts: [a]}}               | EnforcePartLimits=ANY                 | TaskProlog
            `  none: {instanceType: inf2.xlarge, size: 0}\\naccounting: {}\\npartitions: {gpu: {allowAccounts: [a]}}` | TaskProlog=task-prolog-devices.sh | EnforcePartLimits
            """)
    void slurmConfHasTheLineAndLacksTheKey(String more, String line, String absent) {
        assertThat(conf(GPU + more.replace("\\n", "\n") + "\n"))
                .contains(line)
                .noneMatch(found -> found.startsWith(absent + "="));
    }

    @Test
    void jobsAreOfferedLessThanTheLimitAndAWholeNodeOfDefaultsFits() {
        long limit = Resources.read(Stacks.values(GPU).at("/nodesets/gpu/slurmd/resources/limits"))
                        .get(Resources.MEMORY)
                / Quantity.MI;
        assertThat(memoryForJobs(GPU, "gpu")).isEqualTo(limit - 4096);
        assertThat(ofPartition(GPU, "gpu", "DefMemPerCPU")).isEqualTo((limit - 4096) / 192);
        assertThat(ofPartition(GPU, "gpu", "DefCpuPerGPU")).isEqualTo(24);
        assertThat(ofPartition(GPU + "slurmConf: {DefCpuPerGPU: '4'}\n", "gpu", "DefCpuPerGPU"))
                .isZero();
    }

    @Test
    void theDefaultCountsTheCpusThatKubernetesKeepsForItself() {
        String stack = Stacks.text("kind").replace("size: 2", "size: 2\n    cpus: 8");
        assertThat(ofPartition(stack, "cpu", "DefMemPerCPU")).isEqualTo(768 / 8);
        assertThatThrownBy(() -> Stacks.file(stack.replace("cpus: 8", "cpus: 1")))
                .hasMessageContaining("pools.cpu.cpus: is less than allocatable.cpu");
    }

    @Test
    void rawValuesKeepTheWiringAndTheirOwnEntries() {
        String stack = GPU + """
                values:
                  slurm:
                    nodesetDefaults: {podSpec: {initContainers: [{name: theirs, image: "a:1"}]}}
                    nodesets: {gpu: {slurmd: {env: [{name: A, value: b}], resources: {limits: {memory: 100Gi}}}}}
                """;
        JsonNode worker = Stacks.values(stack).at("/nodesets/gpu");
        assertThat(worker.at("/podSpec/initContainers")
                        .valueStream()
                        .map(found -> found.path("name").asText()))
                .containsExactly("theirs", "admission");
        assertThat(worker.at("/slurmd/env").findValuesAsText("name")).containsExactly("A", "POD_MEMORY");
        assertThat(memoryForJobs(stack, "gpu")).isEqualTo(102400 - 2048);
    }

    @Test
    void lockedMemoryIsLiftedWithoutPassingOverAnImagesOwnEntrypoint() {
        assertThat(Stacks.values(GPU).at("/nodesets/gpu/slurmd/command").toString())
                .contains("ulimit -l unlimited");
        JsonNode custom = Stacks.values(GPU.replace("p5.48xlarge", "p5.48xlarge, image: 'example.com/own:1'"))
                .at("/nodesets/gpu/slurmd");
        assertThat(custom.has("command")).isFalse();
        assertThat(custom.at("/lifecycle/postStart").toString()).contains("--memlock=unlimited");
    }

    @Test
    void theMarkerFollowsSlurmsFilesAloneAndSharesTheUsersSetting() {
        Function<String, String> marker =
                stack -> LoadMarker.in(Stacks.values(stack)).orElseThrow();
        assertThat(marker.apply(GPU + "login: {replicas: 2}\n")).isEqualTo(marker.apply(GPU));
        assertThat(Stream.of(
                                "",
                                "prolog: a",
                                "partitions: {gpu: {maxTime: '5'}}",
                                "values: {slurm: {configFiles: {mpi.conf: a}}}")
                        .map(more -> marker.apply(GPU + more + "\n")))
                .doesNotHaveDuplicates();
        assertThat(conf(GPU + "slurmConf: {PrEpParameters: own}\n"))
                .filteredOn(line -> line.startsWith("PrEp"))
                .singleElement()
                .asString()
                .endsWith(",own");
    }

    @Test
    void anyChangeRunsTheGateAgain() {
        String kind = Stacks.text("kind");
        assertThat(Stream.of(
                                kind,
                                kind.replace("research", "other"),
                                kind + "  later: {uid: 2002}\n",
                                kind.replace("size: 1", "size: 2"),
                                kind + "operator: {image: 'a/b:1'}\n")
                        .map(stack -> Stacks.plan(stack).readiness()))
                .doesNotHaveDuplicates();
    }

    @Test
    void bareMetalHostsGetAddressesAndACgroupFileOfTheirOwn() {
        String stack = METAL.formatted(", addresses: [192.0.2.7, cn2.example.com], ownCgroupConf: true");
        assertThat(conf(stack))
                .anyMatch(line -> line.startsWith("NodeName=cn[1-2] NodeAddr=192.0.2.7,cn2.example.com "))
                .doesNotContain("MpiDefault=pmix");
        assertThat(Stacks.values(stack).path("configFiles").path("cgroup.conf").asText())
                .startsWith("Include /etc/slurmstack/cgroup-local.conf\n")
                .doesNotContain("IgnoreSystemd");
        assertThat(Stacks.plan(stack).join().orElseThrow().files("a").get("cgroup-local.conf"))
                .isEqualTo("CgroupPlugin=autodetect\n");
        assertThat(Checks.summary(Stacks.check(stack))).noneMatch(finding -> finding.contains("host-cgroups"));
        assertThat(Checks.summary(Stacks.check(METAL.formatted(""))))
                .anyMatch(finding -> finding.startsWith("advisory host-cgroups"));
        assertThatThrownBy(() -> Stacks.file(METAL.formatted(", addresses: [192.0.2.7]")))
                .hasMessageContaining("has 1 for 2 hosts");
    }

    @Test
    void pyxisRefusesAScratchDiskAtTmpAndUsesOneAtVarTmp() {
        String stack = GPU.replace("p5.48xlarge", "p5.48xlarge, localScratch: /tmp") + "pyxis: true\n";
        assertThat(Checks.summary(Stacks.check(stack))).contains("mandatory pyxis-tmp NodeSet/slurm-worker-gpu");
        assertThat(Stacks.check(stack.replace("/tmp", "/var/tmp")).at(Level.MANDATORY))
                .isEmpty();
    }

    @Test
    void slurmIsPastTheCrashesThatThisWorkWouldMeet() {
        assertThat(Pins.SLURM_VERSION).isNotIn("26.05.0", "26.05.1");
    }
}
