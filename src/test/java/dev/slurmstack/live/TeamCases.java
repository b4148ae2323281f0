package dev.slurmstack.live;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.data.Json;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.Words;
import dev.slurmstack.data.YamlWriter;
import dev.slurmstack.kube.Definitions;
import dev.slurmstack.kube.KubeObject;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.plan.Names;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.spec.StackFile;
import dev.slurmstack.support.Promtool;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Exec;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two teams share two workers. Prometheus' kinds are stand-in definitions, since no Prometheus runs here. */
abstract class TeamCases extends OneStack {
    private static final String OTHER = "transcribe";
    private static final String ACCOUNTS =
            "sacctmgr -nP show associations WOPLimits format=User,Account,ParentName,Share,GrpTRES,GrpJobs,QOS,DefaultQOS | grep '^|'";

    @Override
    String firstEdit() {
        Definitions.ofPrometheus().forEach(kind -> cluster.apply(kind.json().toString()));
        cluster.apply(
                "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: dumps}, spec: {accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}}}");
        return cluster.offerAccelerators() + """
                monitoring: existing
                accounting: {backup: {claim: dumps}}
                qos:
                  normal: {priority: 100, maxTime: "2-00:00:00", preempts: [scavenger]}
                  scavenger: {whenPreempted: requeue, maxJobsPerUser: 4, maxCpusPerUser: 64, maxGpusPerUser: 4}
                accounts:
                  lab: {maxJobs: 10}
                  research: {parent: lab, share: 60, maxCpus: 8, maxGpus: 2, qos: [normal, scavenger]}
                  speech: {share: 40, qos: [normal, scavenger]}
                  shared: {}
                users:
                  transcribe: {uid: 2002, account: speech, accounts: [shared]}
                partitions:
                  lab: {pools: [cpu], allowAccounts: [lab]}
                  shared: {pools: [cpu], allowAccounts: [shared]}
                """;
    }

    private Exec.Result submit(String user, String options) {
        return cluster.command(
                        "exec",
                        "--quiet",
                        "deployment/" + Names.LOGIN,
                        "--",
                        "runuser",
                        "--login",
                        user,
                        "--command",
                        "sbatch --parsable --output=/dev/null " + options + " --wrap 'sleep 900'")
                .run();
    }

    private String job(String user, String options) {
        return Deployment.succeeds(submit(user, options)).out().strip();
    }

    private void becomes(String job, String state) {
        stack.eventually("squeue -h -j " + job + " -o '%T %r'", state);
    }

    private void cancel(String... jobs) {
        stack.asAdmin("scancel " + String.join(" ", jobs));
        stack.eventually("squeue -h -j " + String.join(",", jobs), "");
    }

    @Test
    @Order(1)
    void onlyTheAccountsOfAPartitionAndThoseBelowThemMayUseIt() {
        assertThat(stack.pulumi("stack", "output", "readiness", "--stack=live").out())
                .contains("lab: a job of pretrain on", "shared: a job of transcribe on");
        assertThat(submit(OTHER, "--partition=lab").err()).containsIgnoringCase("account");
        assertThat(submit(OTHER, "--partition=lab").succeeded()).isFalse();
        assertThat(stack.verify().out())
                .contains(
                        "passed   limits",
                        "passed   backup",
                        "passed   monitoring",
                        "passed   job  shared",
                        "passed   accounting",
                        "passed   user  transcribe");
    }

    @Test
    @Order(2)
    void aNormalJobPreemptsAScavenger() {
        String scavenger = job(OTHER, "--qos=scavenger --nodes=2 --exclusive");
        becomes(scavenger, "RUNNING None");
        String normal = job(Deployment.USER, "--exclusive");
        becomes(normal, "RUNNING None");
        assertThat(stack.asAdmin("scontrol show job " + scavenger)).contains("JobState=PENDING", "Restarts=1");
        cancel(scavenger, normal);
    }

    @Test
    @Order(3)
    void eachSlurmQueryOfTheDashboardHasData(@TempDir Path folder) {
        RealParts.require("promtool");
        String running = job(Deployment.USER, "");
        becomes(running, "RUNNING None");
        Plan plan = Plan.of(StackFile.read(stack.file()));
        JsonNode monitor = Stacks.object(plan, "PodMonitor/" + Names.CONTROLLER).spec();
        String selector = Labels.describe(Json.textMap(monitor.at("/selector/matchLabels")));
        String port = monitor.at("/podMetricsEndpoints/0/port").asText();
        String address = cluster.kubectl(
                "get",
                "pods",
                "--selector=" + selector,
                "--output=jsonpath={.items[0].status.podIP}:{.items[0].spec.containers[0].ports[?(@.name=='" + port
                        + "')].containerPort}");
        Stream<String> scraped = monitor.findValuesAsText("path").stream()
                .flatMap(path -> stack.asAdmin("curl -fsS " + address + path).lines())
                .filter(line -> line.startsWith("slurm_"));
        // The pools of an existing cluster have no price, so this one is a stand-in.
        List<ObjectNode> series = Stream.concat(
                        scraped, Stream.of("slurmstack:node_price:dollars_per_hour{partition=\"cpu\"} 1"))
                .map(line -> line.replaceFirst(
                                "^([\\w:]+)\\{?([^ }]*)}? ", "$1{job=\"hpc/slurm-controller\",namespace=\"hpc\",$2} ")
                        .split(" "))
                .map(sample -> obj("series", sample[0], "values", sample[1] + " " + sample[1]))
                .toList();
        Promtool.passes(
                plan,
                arr(obj(
                        "interval",
                        "1m",
                        "input_series",
                        series,
                        "promql_expr_test",
                        Promtool.eachQueryAnswers(plan, "slurm_"))),
                folder);
        cancel(running);
    }

    @Test
    @Order(4)
    void aJobPastItsCapWaitsUntilTheCapIsRaisedAndAnUpAtTheCapIsGreen() {
        String first = job(Deployment.USER, "--gres=npu:2");
        becomes(first, "RUNNING None");
        String second = job(Deployment.USER, "--gres=npu:1");
        becomes(second, "PENDING AssocGrpGRES");
        String controller = cluster.field("pod/slurm-controller-0", ".metadata.uid");
        stack.edit("{qos: {quick: {maxTime: 90}}, partitions: {lab: {settings: {QOS: quick}}}}")
                .up();
        becomes(second, "PENDING AssocGrpGRES");

        stack.edit("accounts: {research: {maxGpus: 4}}").up();
        becomes(second, "RUNNING None");
        assertThat(cluster.field("pod/slurm-controller-0", ".metadata.uid")).isEqualTo(controller);
        assertThat(stack.asAdmin("scontrol show job " + first)).contains("JobState=RUNNING", "Restarts=0");
        cancel(first, second);
    }

    @Test
    @Order(5)
    void removalsWaitForJobsAndSpareWhatAnAdminMade() {
        stack.asAdmin(
                "sacctmgr -i add qos byhand; sacctmgr -i add account visitors; sacctmgr -i modify account research set GrpJobs=7");
        String job = job(OTHER, "--qos=scavenger");
        becomes(job, "RUNNING None");
        String said = stack.edit("""
                qos: {normal: {preempts: null, maxTime: null}, scavenger: null, quick: null}
                accounts: {research: {parent: null, share: null, maxCpus: null, maxGpus: null, qos: null}, speech: null, shared: null, lab: null}
                users: {transcribe: null}
                partitions: null
                """).up();
        assertThat(said).contains("transcribe stays in the account speech", "The QOS scavenger stays");
        becomes(job, "RUNNING None");

        cancel(job);
        stack.eventually("sacctmgr -nP show qos format=Name,MaxWall,Preempt | sort | xargs", "byhand|| normal||");
        stack.eventually(
                ACCOUNTS + " | grep -v '^|root' | cut -d'|' -f2-6,8 | sort | xargs",
                "research|root|1||7| unassigned|root|1||| visitors|root|1|||");
        assertThat(associations()).isEqualTo("pretrain|research");
        assertThat(stack.asAdmin("sacct -aXnP -j " + job + " -o Account,State")).startsWith("speech|CANCELLED");
        assertThat(stack.ssh("srun printenv SLURM_JOB_QOS")).isEqualTo("normal");
    }

    @Test
    @Order(6)
    void aThousandUsersInFiftyAccountsAndThenNothingToDo() {
        String accounts = IntStream.range(0, 50)
                .mapToObj(n -> "team" + n + ": {share: " + (n + 1) + ", maxCpus: 64, qos: [normal]}")
                .collect(joining(", "));
        String users = IntStream.range(0, 1000)
                .mapToObj(n -> "user" + n + ": {uid: " + (3000 + n) + ", account: team" + n % 50 + ", sshKeys: ["
                        + stack.publicKey() + "]}")
                .collect(joining(", "));
        stack.edit("{accounts: {" + accounts + "}, users: {" + users + "}}").up();
        assertThat(associations().split(" ")).hasSize(1001).contains("user999|team49");
        assertThat(Deployment.succeeds(stack.tryAs("user999", "srun printenv SLURM_JOB_ACCOUNT"))
                        .out()
                        .strip())
                .isEqualTo("team49");
        Stream.of("slurm-users", Names.WANTED, Names.LEDGER)
                .forEach(name -> System.out.println(name + ": "
                        + cluster.field("configmap/" + name, ".data").length() + " bytes"));

        String log = cluster.kubectl("logs", "deployment/" + Names.KEEPER);
        stack.up("--expect-no-changes");
        assertThat(cluster.kubectl("logs", "deployment/" + Names.KEEPER)).isEqualTo(log);
    }

    @Test
    @Order(7)
    void theLastDumpRestoresTheHistory() {
        String jobs = "sacct -aXnP -S 2020-01-01 -o JobID,Account,State | sort";
        String history = stack.asAdmin(jobs);
        cluster.kubectl("delete", "pod", "slurm-mariadb-0");
        cluster.kubectl("rollout", "status", "statefulset/slurm-mariadb");
        cluster.kubectl("exec", "slurm-mariadb-0", "--container=backup", "--", "bash", "-eo", "pipefail", "-c", """
                export MYSQL_PWD=$MARIADB_PASSWORD
                mariadb -h127.0.0.1 -u"$MARIADB_USER" -e "DROP DATABASE $MARIADB_DATABASE"
                zcat "$(ls /backup/*-final.sql.gz | tail -n 1)" | mariadb -h127.0.0.1 -u"$MARIADB_USER"
                """);
        cluster.kubectl("delete", "pod", "slurm-accounting-0");
        assertThat(history).contains("speech|CANCELLED");
        stack.eventually(jobs, history);
    }

    /** The rest of `monitoring: true` has no image here, so its pod for logs is applied alone. */
    @Test
    @Order(8)
    void aDaemonsLogOutlivesItsPod() {
        Plan plan = Stacks.plan(
                Json.merge(Stacks.yaml(TextFiles.read(stack.file(), StackFile.MOST_BYTES)), obj("monitoring", true))
                        .toString());
        cluster.apply(YamlWriter.writeAll(Stacks.objects(plan).stream()
                .filter(object -> object.name().equals("slurm-logs"))
                .map(KubeObject::json)
                .toList()));
        try {
            Function<String, Supplier<String>> kept =
                    script -> () -> cluster.command("exec", "deployment/slurm-logs", "--", "sh", "-c", script)
                            .run()
                            .out()
                            .strip();
            String first = cluster.kubectl("logs", "--timestamps", "slurm-controller-0", "--container=logfile")
                    .lines()
                    .findFirst()
                    .orElseThrow()
                    .strip();
            Deployment.eventually(kept.apply("head -qn 1 /logs/*/slurm-controller-0.logfile.log | head -n 1"), first);
            cluster.kubectl("delete", "pod", "slurm-controller-0");
            cluster.kubectl("rollout", "restart", "deployment/slurm-logs");
            cluster.kubectl("rollout", "status", "deployment/slurm-logs");
            Deployment.eventually(
                    kept.apply("cat /logs/*/slurm-controller-0.logfile.log | grep -cF " + Words.shellWord(first)), "1");
            Deployment.eventually(
                    kept.apply("cat /logs/*/slurm-controller-0.logfile.log | grep -m 1 -c 'Terminate signal'"), "1");
        } finally {
            cluster.kubectl("delete", "deployment,persistentvolumeclaim,rolebinding,role,serviceaccount", "slurm-logs");
        }
    }
}
