package dev.slurmstack.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.YamlWriter;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Taint;
import dev.slurmstack.support.Checks;
import dev.slurmstack.support.Cli;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckTest {
    private static final Path CASE = Path.of("src/test/resources/cases/hook-job-no-toleration");
    private static final String UNSEEN = "releases: {far: {chart: \"oci://registry.example.com/far\"}}\n";

    @TempDir
    Path folder;

    private Path write(String name, String text) {
        return TextFiles.write(folder.resolve(name), text);
    }

    private Exec.Result withConfig(String config) {
        return Cli.run(
                "check",
                "--nodes",
                CASE.resolve("nodes.yaml"),
                "-f",
                CASE.resolve("bad.yaml"),
                "--policy-config",
                write("config.json", config));
    }

    @Test
    void aClusterWithNoDaemonSetsIsAnAnswerButAnEmptyPipeIsNot() {
        Path none = write("none.yaml", "apiVersion: v1\nitems: []\nkind: List\n");
        assertThat(Cli.run("check", "stacks/kind.yaml", "-f", none).status()).isZero();
        assertThat(Cli.run("check", "stacks/kind.yaml", "-f", write("empty.yaml", "\n"))
                        .err())
                .contains("holds no Kubernetes object");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"pod-placement": "advisory"}                                                       | 0 | 0 mandatory, 1 advisory
            {"all": "disabled", "pod-placement": {"enforcementLevel": "mandatory"}}             | 1 | 1 mandatory
            {"pod-placement": {"waivers": [{"object": "Job/token-create", "reason": "known"}]}} | 0 | 1 waived
            {"pod-placement": {"waivers": [{"object": "Job/another", "reason": "known"}]}}      | 1 | 1 mandatory
            {"references": {"waivers": [{"object": "Job/token-create", "reason": "known"}]}}    | 1 | 1 mandatory
            {"pod-placement": {"waivers": [{"object": "Job/token-create"}]}}                    | 2 | needs an object and a reason
            {"pod-placment": "advisory"}                                                        | 2 | Did you mean pod-placement?
            {"pod-placement": {"node": "x"}}                                                    | 2 | Did you mean nodes?
            {"pod-placement": "advisery"}                                                       | 2 | Did you mean advisory?
            """)
    void levelsAndWaiversComeFromTheConfig(String config, int status, String says) {
        Exec.Result result = withConfig(config);
        assertThat(result.output()).contains(says);
        assertThat(result.status()).isEqualTo(status);
    }

    @Test
    void whatCannotBeSeenIsListedAndFailsOnlyWhenStrict() {
        Path stack = write("stack.yaml", Stacks.EKS + UNSEEN);
        Exec.Result lenient = Cli.run("check", stack, "--offline");
        assertThat(lenient.status()).isZero();
        assertThat(lenient.out()).contains("not checked  Release/far");
        assertThat(Cli.run("check", stack, "--offline", "--strict").status()).isEqualTo(1);
    }

    @Test
    void theAwsAccountIsListedAndFailsNoStrictCheck() {
        Path stack = write("stack.yaml", Stacks.EKS + "  cpu: {instanceType: c7i.2xlarge, size: 1}\n");
        Exec.Result strict = Cli.run("check", stack, "--offline", "--strict");
        assertThat(strict.out()).contains("not checked  AWS account", "vCPU quotas");
        assertThat(strict.status()).isZero();
        assertThat(Stacks.yaml(Cli.run("check", stack, "--offline", "--strict", "--format=sarif")
                                .out())
                        .at("/runs/0/results")
                        .findValuesAsText("level"))
                .isEmpty();
    }

    @Test
    void sarifPointsAtTheLineOfTheObjectOrOfTheStackFilesKey() throws IOException {
        JsonNode location = Stacks.yaml(Cli.run(
                                "check",
                                "--nodes",
                                CASE.resolve("nodes.yaml"),
                                "-f",
                                CASE.resolve("bad.yaml"),
                                "--format=sarif")
                        .out())
                .findValue("physicalLocation");
        assertThat(location.at("/artifactLocation/uri").asText()).isEqualTo(CASE + "/bad.yaml");
        assertThat(Files.readAllLines(CASE.resolve("bad.yaml"))
                        .get(location.at("/region/startLine").asInt()))
                .isEqualTo("kind: Job");

        JsonNode sarif = Stacks.yaml(Cli.run(
                        "check",
                        write("stack.yaml", Stacks.EKS + "placement: {nodeSelector: {a: b}}\n"),
                        "--format=sarif")
                .out());
        assertThat(sarif.findValuesAsText("startLine")).isNotEmpty().containsOnly("5");
        assertThat(sarif.at("/runs/0/tool/driver/rules").findValuesAsText("id"))
                .containsAll(sarif.findValuesAsText("ruleId"));
    }

    @Test
    void manifestsComeFromStandardInputAndAnEmptyPipeIsNoPass() throws IOException {
        Exec check = Cli.launcher("check", "--nodes", CASE.resolve("nodes.yaml").toString(), "-f", "-");
        assertThat(check.reading(Files.readString(CASE.resolve("bad.yaml")))
                        .run()
                        .out())
                .contains("Job/token-create");
        assertThat(check.run().status()).isEqualTo(2);
    }

    @Test
    void declaredPoolsAreHeldAgainstRealNodes() {
        List<ObjectNode> nodes = Stacks.plan(Stacks.text("npu")).pool("ascend").nodes().nodes().stream()
                .map(KubeObject::json)
                .toList();
        assertThat(Cli.run("check", "stacks/npu.yaml", "--nodes", write("nodes.yaml", YamlWriter.writeAll(nodes)))
                        .status())
                .isZero();
        nodes.get(2)
                .withArray("/spec/taints")
                .add(Taint.parse("broken:NoSchedule").toJson());
        assertThat(Cli.run("check", "stacks/npu.yaml", "--nodes", write("nodes.yaml", YamlWriter.writeAll(nodes)))
                        .out())
                .contains(
                        "Pool/ascend  [pool-matches-nodes]",
                        "ascend-node-2 has the taint broken:NoSchedule",
                        "Only 3 of its 4 pods");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            values: {slurm: {controller: {tolerations: [{key: a, operator: Exists}]}}} | mandatory ignored-values Release/slurm
            releases: {slo: {chart: ./charts/slo-services, placementPaths: [pod]}}     | mandatory ignored-values Release/slo
            values: {slurm: {controller: {extraConf: null, extraConfMap: {MaxArraySize: 3000000}}}} | mandatory slurm-values Controller/slurm;advisory stack-keys Key/values.slurm.controller.extraConf
            login: {allowedCidrs: [0.0.0.0/0]}                                         | mandatory ssh-exposure Service/slurm-login-main
            login: {volumes: [{name: a, secret: {secretName: none}}]}                  | mandatory references Deployment/slurm-login-main
            login: {replicas: 40}                                                      | mandatory pod-packing Deployment/slurm-login-main
            `  idle: {instanceType: g6e.xlarge, size: 0, resources: {requests: {cpu: 9}}}` | mandatory pod-resources NodeSet/slurm-worker-idle
            `  idle: {instanceType: g6e.xlarge, size: 0, values: {replicas: 1}}`       | advisory pod-order NodeSet/slurm-worker-idle
            healthChecks: {scripts: {mine: "#!/bin/bash -eo pipefail\\ntrue"}}        |
            `  idle: {instanceType: g6e.xlarge, size: 0}`                              |
            """)
    void theRulesJudgeWhatAStackWouldSend(String line, String expected) {
        assertThat(Checks.summary(Stacks.check(Stacks.EKS + line + "\n")))
                .containsExactlyElementsOf(Optional.ofNullable(expected)
                        .map(all -> List.of(all.split(";")))
                        .orElse(List.of()));
    }
}
