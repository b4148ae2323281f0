package dev.slurmstack.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.declare.Declared;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.support.Samples;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the keys of stacks/teams.yaml cause. */
class TeamsTest {
    private static final String PLAIN = Stacks.EKS
            + "  gpu: {instanceType: g6e.xlarge, size: 1}\nstorage: {home: {efs: {}, mountPath: /home}}\naccounting: {}\n";

    private static Plan teams(String edit) {
        return Stacks.plan(
                Json.merge(Stacks.yaml(Stacks.text("teams")), Stacks.yaml(edit)).toString());
    }

    private static Declared declared(Plan plan, String kind, String name) {
        return plan.declarations().stream()
                .filter(one -> one.kind().equals(kind) && one.name().endsWith(name))
                .findFirst()
                .orElseThrow();
    }

    private static JsonNode wanted(Plan plan) {
        return Stacks.yaml(Stacks.object(plan, "ConfigMap/" + Names.WANTED)
                .json()
                .at("/data/wanted.json")
                .asText());
    }

    /** Each action with each resource that it is allowed on. */
    private static List<String> rights(Declared policy) {
        return Stacks.yaml(policy.inputs().path("policy").asText())
                .path("Statement")
                .valueStream()
                .flatMap(statement -> Json.texts(statement.path("Action")).stream()
                        .flatMap(action -> Json.texts(statement.path("Resource")).stream()
                                .map(arn -> action + " " + arn.replace("arn:aws:s3:::", "")
                                        + statement
                                                .at("/Condition/StringLike/s3:prefix")
                                                .asText("")
                                                .replaceFirst(".+", " if $0"))))
                .toList();
    }

    @Test
    void aStackThatSetsNoneOfThemRendersNoneOfIt() {
        Plan plan = Stacks.plan(PLAIN);
        assertThat(plan.declarations().stream()
                        .filter(one -> !one.name().endsWith("-tools"))
                        .map(one -> one.type() + one.inputs()))
                .noneMatch(Pattern.compile(
                                "(?i)prometheus|grafana|exporter|aws:backup|mariadb-dump|s3:|mountpoint|Preempt(Type|Mode)|PriorityWeight|TRESBilling|TaskProlog|MetricsType|cni\\.cncf|AWS_CONTAINER")
                        .asPredicate());
    }

    @Test
    void aPolicyNamesOnlyWhatWasGivenAndReadGrantsNoWrite() {
        Plan plan = teams(
                "pools: {gpu: {access: {s3: {read: [example-datasets, s3://shared/vision/], write: [example-checkpoints]}}}}");
        assertThat(rights(declared(plan, "RolePolicy", "access-worker-gpu")))
                .containsExactlyInAnyOrder(
                        "s3:GetBucketLocation example-datasets",
                        "s3:ListBucket example-datasets",
                        "s3:GetObject example-datasets/*",
                        "s3:GetBucketLocation shared",
                        "s3:ListBucket shared if vision/*",
                        "s3:GetObject shared/vision/*",
                        "s3:GetBucketLocation example-checkpoints",
                        "s3:ListBucket example-checkpoints",
                        "s3:GetObject example-checkpoints/*",
                        "s3:PutObject example-checkpoints/*",
                        "s3:DeleteObject example-checkpoints/*",
                        "s3:AbortMultipartUpload example-checkpoints/*",
                        "s3:ListMultipartUploadParts example-checkpoints/*");
        assertThat(rights(declared(plan, "RolePolicy", "s3-csi-driver")))
                .containsExactly(
                        "s3:GetBucketLocation example-datasets",
                        "s3:ListBucket example-datasets",
                        "s3:GetObject example-datasets/*");
    }

    @Test
    void onlyThePoolsOwnWorkersRunUnderItsRole() {
        Plan plan = teams("{}");
        String account = declared(plan, "PodIdentityAssociation", "access-worker-gpu")
                .inputs()
                .path("serviceAccount")
                .asText();
        assertThat(Stacks.preflight().read(plan).build().workloads())
                .filteredOn(workload -> workload.pod()
                        .spec()
                        .path("serviceAccountName")
                        .asText()
                        .equals(account))
                .map(Workload::ref)
                .containsExactly("NodeSet/slurm-worker-gpu");
    }

    @Test
    void aTaskGetsTheRoleOfItsWorkerAndNotThatOfLogin(@TempDir Path folder) {
        Path token = folder.resolve("token");
        String script = Stacks.release(teams("{}"), "slurm")
                .values()
                .at("/configFiles/" + TaskProlog.FILE)
                .asText()
                .replace(NodeRights.TOKEN_FILE, token.toString());
        Function<Map<String, String>, Stream<String>> printed = job -> Exec.of(List.of("/bin/sh", "-c", script))
                .withOnly(job)
                .run()
                .out()
                .lines();

        assertThat(printed.apply(Map.of())).isEmpty();
        assertThat(printed.apply(Map.of("AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE", token.toString())))
                .hasSize(2)
                .allMatch(line -> line.startsWith("unset AWS_CONTAINER"));
        TextFiles.write(token, "stand-in");
        assertThat(printed.apply(Map.of()))
                .contains(
                        "export AWS_CONTAINER_CREDENTIALS_FULL_URI=" + NodeRights.AGENT,
                        "export AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE=" + token,
                        "export AWS_REGION=us-east-1");
        assertThat(printed.apply(Map.of("AWS_DEFAULT_REGION", "eu-west-1"))).noneMatch(line -> line.contains("REGION"));
    }

    @Test
    void theSettingsThatLimitsNeedAreDerived() {
        JsonNode values = Stacks.release(teams("{}"), "slurm").values();
        assertThat(values.at("/controller/extraConf").asText().lines())
                .contains(
                        "PreemptType=preempt/qos",
                        "PreemptMode=REQUEUE",
                        "PriorityWeightFairshare=100000",
                        "PriorityWeightQOS=1000000");
        assertThat(values.at("/nodesets/gpu/partition/config").asText())
                .contains("TRESBillingWeights=CPU=1,GRES/gpu=12");
    }

    @Test
    void acceleratorsAreCountedBesideWhatTheUserCounts() {
        assertThat(Stacks.release(teams("slurmConf: {AccountingStorageTRES: 'gres/gpu:a100'}"), "slurm")
                        .values()
                        .at("/controller/extraConf")
                        .asText()
                        .lines())
                .contains("AccountingStorageTRES=gres/gpu:a100,gres/gpu");
    }

    @Test
    void theKeeperGetsParentsFirstAndOnlyTheFieldsThatWereGiven() {
        JsonNode wanted = wanted(teams("""
                accounts: {speech: {parent: vision}}
                users: {transcribe: {accounts: [vision]}}
                partitions: {gpu: {allowAccounts: [speech]}}
                """));
        assertThat(wanted.path("accounts")).isEqualTo(Stacks.yaml("""
                - {name: vision, fields: {Fairshare: "60", GrpTRES=gres/gpu: "48", QOS: "normal,scavenger", DefaultQOS: normal}}
                - {name: speech, fields: {Parent: vision, Fairshare: "40", GrpTRES=gres/gpu: "32"}}
                """));
        assertThat(wanted.at("/qos/0/fields"))
                .isEqualTo(Stacks.yaml("{Priority: '100', MaxWall: '2880', Preempt: scavenger}"));
        assertThat(wanted.path("moreAccounts")).isEqualTo(Stacks.yaml("transcribe: [vision]"));
        assertThat(Json.texts(wanted.at("/partitions/gpu/member"))).containsExactly("transcribe", "speech");
    }

    @ParameterizedTest
    @CsvSource({"90, 90", "90:30, 91", "2:00:00, 120", "1-12, 2160", "1-0:30, 1470", "UNLIMITED, ''"})
    void aTimeLimitIsReadAsSlurmReadsIt(String time, String minutes) {
        assertThat(wanted(teams("qos: {normal: {maxTime: '" + time + "'}}"))
                        .at("/qos/0/fields/MaxWall")
                        .asText())
                .isEqualTo(minutes);
    }

    @Test
    void deletionLeavesALastCopy() {
        Plan plan = teams("storage: {fast: {fsxLustre: {size: 1200Gi}, mountPath: /fast}}");
        assertThat(declared(plan, "Instance", "database")
                        .inputs()
                        .path("skipFinalSnapshot")
                        .asBoolean(true))
                .isFalse();
        assertThat(declared(plan, "LustreFileSystem", "fast")
                        .inputs()
                        .path("skipFinalBackup")
                        .asBoolean(true))
                .isFalse();
        assertThat(List.of(declared(plan, "FileSystem", "home"), declared(plan, "Vault", "backup")))
                .allMatch(one -> one.options().contains(Declared.Guard.RETAIN));
        assertThat(declared(plan, "Plan", "backup")
                        .inputs()
                        .at("/rules/0/lifecycle/deleteAfter")
                        .asInt())
                .isEqualTo(35);
        assertThat(declared(teams("protect: false"), "Instance", "database").options())
                .contains(new Declared.Ignore("skipFinalSnapshot"), new Declared.Ignore("finalSnapshotIdentifier"));
    }

    @Test
    void aFileSystemThatExistsIsMountedAndNotDeclared() {
        Plan plan = Stacks.plan(Samples.all().get("their-data"));
        assertThat(plan.declarations().stream()
                        .filter(one -> one.about().startsWith("storage.old"))
                        .map(Declared::kind))
                .containsOnly("SharedStorage", "PersistentVolume", "PersistentVolumeClaim");
        assertThat(plan.declarations().stream()
                        .filter(one -> one.kind().equals("SecurityGroupIngressRule"))
                        .map(Declared::inputs))
                .doesNotHaveDuplicates()
                .anyMatch(rule -> rule.path("fromPort").asInt() == 2049);
        assertThat(Stacks.object(plan, "PersistentVolume/slurm-old-fast")
                        .spec()
                        .at("/csi/volumeAttributes/dnsname")
                        .asText())
                .isEqualTo("fs-0123456789abcdef1.fsx.us-east-1.amazonaws.com");
    }

    @Test
    void aWorkerAsksForItsRdmaDevicesAndNetworks() {
        String edit =
                "pools: {cpu: {allocatable: {rdma/hca: 63}, rdma: {rdma/hca: 1}, networks: [roce@net1, fabric/ib]}}";
        Workload workers = Stacks.workload(
                Stacks.model(Json.merge(Stacks.yaml(Stacks.text("kind")), Stacks.yaml(edit))
                        .toString()),
                "NodeSet/slurm-worker-cpu");
        assertThat(workers.pod().requests().get("rdma/hca")).isOne();
        assertThat(workers.item()
                        .object()
                        .spec()
                        .at("/template/metadata/annotations")
                        .path("k8s.v1.cni.cncf.io/networks")
                        .asText())
                .isEqualTo("roce@net1,fabric/ib");
    }

    @Test
    void servicesOutrankOtherPodsAndLoginCannotStarveThem() {
        ClusterModel model = Stacks.model(PLAIN);
        assertThat(model.workloads())
                .filteredOn(one ->
                        one.pod().spec().path("priorityClassName").asText().equals(Names.SERVICE_PRIORITY))
                .map(Workload::ref)
                .contains(
                        "StatefulSet/slurm-controller",
                        "StatefulSet/slurm-accounting",
                        "StatefulSet/slurm-mariadb",
                        "Deployment/slurm-keeper")
                .noneMatch(ref -> ref.matches(".*(worker|login).*"));
        assertThat(Stacks.values(PLAIN)
                        .at("/loginsets/main/login/resources/limits/memory")
                        .asText())
                .isEqualTo("6Gi");
    }

    @Test
    void theImagesStartFromTheSlurmThatWeDeploy() {
        assertThat(Stream.of("efa", "neuron").map(name -> Path.of("images", name, "Dockerfile")))
                .allSatisfy(file -> assertThat(file)
                        .content()
                        .contains("BASE=" + Pins.slurmImage("slurmd").replace("26.04", "24.04")));
    }
}
