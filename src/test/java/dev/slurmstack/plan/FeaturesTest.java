package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.charts.Release;
import dev.slurmstack.data.BadInput;
import dev.slurmstack.data.Json;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.rules.Level;
import dev.slurmstack.support.PodFacts;
import dev.slurmstack.support.Samples;
import dev.slurmstack.support.Stacks;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each feature, as it shows in the custom resources and pods. {@code RealChartsTest} holds these against the charts. */
class FeaturesTest {
    private static final String TEXT = Samples.all().get("everything");
    private static final ClusterModel MODEL = Stacks.model(TEXT);
    private static final String CONTROLLER = "StatefulSet/slurm-controller";
    private static final String LOGIN = "Deployment/slurm-login-main";
    private static final String WORKER = "NodeSet/slurm-worker-gpu";

    private static JsonNode facts(String ref) {
        return PodFacts.all(obj("spec", Stacks.workload(MODEL, ref).pod().spec()));
    }

    private static KubeObject object(String ref) {
        return MODEL.items().stream()
                .map(Item::object)
                .filter(object -> object.ref().equals(ref))
                .findFirst()
                .orElseThrow();
    }

    private static String file(String configMap, String name) {
        return object("ConfigMap/" + configMap).json().path("data").path(name).asText();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            StatefulSet/slurm-controller | init-script/ at /root (ro);torchpass-sidecar;torchpass:26000;orchestrator:26001;"memory":"4Gi"
            Deployment/slurm-login-main  | init-script/init.sh at /root/init.sh;dshm/ at /dev/shm;claim-home/ at /home;login-pyxis;torchpass-payload;torchpass/ at /opt/torchpass
            NodeSet/slurm-worker-gpu     | torchpass:26002;at /data (ro);models/ at /models;"warm";"exporter";slurmd@sha256:;key: maintenance;at /etc/profile.d/torchpass.sh;"cpu":"90"
            Deployment/slurm-restapi     | key: rest;key: dedicated
            StatefulSet/slurm-accounting | key: accounting;slurmdbd:26.05.3
            StatefulSet/slurm-mariadb    | key: accounting;mariadb:11
            Deployment/slurm-operator    | key: operator;"memory":"200Mi"
            """)
    void reachesThePod(String ref, String expected) {
        assertThat(facts(ref).toString()).contains(expected.split(";"));
    }

    @Test
    void nothingIsRefusedAndTheWorkerLeavesRoomForItsSidecar() {
        assertThat(Stacks.check(TEXT).at(Level.MANDATORY)).isEmpty();
        assertThat(Stacks.workload(MODEL, WORKER).pod().requests().get(Resources.MEMORY))
                .isLessThan(1000 * Quantity.GI);
    }

    @Test
    void theOrchestratorSelectsTheControllerAndNoOtherPod() {
        Map<String, String> selector =
                Json.textMap(object("Service/torchpass-orchestrator").spec().path("selector"));
        assertThat(MODEL.workloads())
                .filteredOn(workload -> Labels.contain(workload.pod().labels(), selector))
                .map(Workload::ref)
                .containsExactly(CONTROLLER);
    }

    @Test
    void slurmsFilesHoldTheSettings() {
        assertThat(file("slurm-config", "slurm.conf").lines())
                .contains(
                        "MaxArraySize=3000000",
                        "returntoservice=1",
                        "RebootProgram=\"/bin/echo a \\#b\"",
                        "GresTypes=gpu,npu",
                        "AccountingStorageTRES=gres/gpu,gres/npu",
                        "MetricsType=metrics/openmetrics",
                        "Prolog=prolog-50-stack.sh",
                        "Epilog=epilog-50-stack.sh",
                        "NodeName=cn[01-04] CPUs=64 RealMemory=512000 Features=metal Gres=npu:8",
                        "PartitionName=everywhere Nodes=gpu,cn[01-04] Default=YES DefMemPerCPU=8000 DefCpuPerGPU=10 MaxNodes=4 AllowAccounts=research")
                .doesNotContain("ReturnToService=2")
                .anyMatch(
                        line -> line.matches(
                                "PartitionName=gpu Nodes=gpu DefMemPerCPU=\\d+ DefCpuPerGPU=10 MaxTime=2-00:00:00 PriorityTier=5"));
        assertThat(file("slurm-config-extra", "plugstack.conf"))
                .isEqualTo("include /usr/share/pyxis/*\noptional /opt/torchpass/lib/plugin.so\n");
        assertThat(file("slurm-config-extra", "gres.conf"))
                .contains("NodeName=cn[01-04] Name=npu File=/dev/davinci[0-7]");
        assertThat(file("slurm-prolog-scripts", "prolog-50-stack.sh"))
                .startsWith("#!/bin/bash")
                .contains("{{ prolog }}");
    }

    @Test
    void aScriptArrivesUnchangedAndItsEditRestartsItsPodAlone() {
        String script = Stacks.file(TEXT).spec().controller().initScript().orElseThrow();
        Stream.of("controller", "login", "worker-gpu")
                .forEach(role ->
                        assertThat(file(Names.initScripts(role), "init.sh")).isEqualTo(script));
        ObjectNode before = Stacks.values(TEXT);
        ObjectNode after = Stacks.values(TEXT.replace("10\n  initScript: *awkward", "10\n  initScript: echo other"));
        assertThat(after.at("/controller/metadata")).isNotEqualTo(before.at("/controller/metadata"));
        assertThat(after.remove(List.of("controller"))).isEqualTo(before.remove(List.of("controller")));
    }

    @Test
    void aNewUserRestartsNoPod() {
        assertThat(Stacks.values(TEXT.replace("  evals:", "  another: {uid: 2003}\n  evals:")))
                .isEqualTo(Stacks.values(TEXT));
    }

    @Test
    void loginOpensToTheNamedRangesAloneAndTheirCertManagerIsUsed() {
        assertThat(Json.texts(object("Service/slurm-login-main").spec().path("loadBalancerSourceRanges")))
                .containsExactly("198.51.100.0/24");
        assertThat(Stacks.workload(MODEL, LOGIN).replicas()).hasValue(2);
        assertThat(Stacks.plan(TEXT).releases()).map(Release::name).doesNotContain("cert-manager");
    }

    @Test
    void torchPassThatIsOffChangesNothing() {
        assertThat(Stacks.plan(TEXT.replace("enabled: true", "enabled: false"))
                        .declarations()
                        .resources())
                .isEqualTo(Stacks.plan(Stacks.without("torchpass", TEXT))
                        .declarations()
                        .resources());
    }

    @Test
    void placementGoesWhereAReleaseNamesItAndItsValuesComeLast() {
        Plan plan = Stacks.plan(Stacks.EKS + """
                releases:
                  a: {chart: "oci://registry.example.com/a", placementPaths: [server, job.pod], values: {server: {nodeSelector: {x: z}}}}
                  b: {chart: b, repository: "https://charts.example.com", version: 1.10, placementPaths: []}
                """);
        assertThat(Stacks.release(plan, "a").values())
                .isEqualTo(
                        Stacks.yaml(
                                "{server: {nodeSelector: {slurmstack.dev/role: system, x: z}}, job: {pod: {nodeSelector: {slurmstack.dev/role: system}}}}"));
        assertThat(Stacks.release(plan, "b").values()).isEmpty();
        assertThat(Stacks.release(plan, "b").chart()).hasToString("b 1.10");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            torchpass: {enabled: true}                                            | torchpass.spankPlugin: is required
            login: {sidecars: [{name: a, image: b, volumeMount: []}]}             | Did you mean volumeMounts?
            login: {sidecars: [{name: a, image: b, env: [{name: A, value: 1}]}]}  | env[0].value: must be text
            login: {shmSize: 16GB}                                                | Did you mean 16Gi?
            login: {existingDataClaims: [{name: a, mountPath: /a}]}               | no claim exists in a namespace that we create
            users: {a: {uid: 2000}}                                               | has no home that login and workers share
            users: {a: {uid: 2000, home: /a}, b: {uid: 2000, home: /b}}           | 2000 is also the id in users.a.uid
            partitions: {long: {pools: [none]}}                                   | there is no worker pool none
            slurmConf: {ClusterName: x}                                           | is set by the operator
            slurmConf: {MailProg: "a\\nSlurmUser=root"}                           | cannot hold a line break
            externalNodes: {m: {names: "cn[1-2]", cpus: 1, memory: 1Gi}}          | controller.address: is required
            externalNodes: {m: {names: "cn[2-1]", cpus: 1, memory: 1Gi}}          | runs backwards
            accounting: {database: existing}                                      | accounting.host: is required
            releases: {a: {chart: charts/a}}                                      | For a folder, write ./charts/a
            """)
    void badInputNamesItsCause(String line, String message) {
        assertThatThrownBy(() -> Stacks.file(Stacks.EKS + line + "\n"))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining(message);
    }
}
