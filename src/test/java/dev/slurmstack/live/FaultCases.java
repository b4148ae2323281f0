package dev.slurmstack.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.Words;
import dev.slurmstack.tools.Waits;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Broken machines, and broken stack files. */
abstract class FaultCases extends OneStack {
    private static final String REASON = "fan #2 isn't $(turning)";

    private String workerOn(String node) {
        return cluster.kubectl(
                "get",
                "pods",
                "--selector=app.kubernetes.io/name=slurmd",
                "--field-selector=spec.nodeName=" + node,
                "--output=jsonpath={.items[*].spec.hostname}");
    }

    private void isDrained(String node) {
        cluster.kubectl(
                "wait", "--for=condition=Ready", "pods", "--selector=app.kubernetes.io/name=slurmd", "--timeout=4m");
        // Long enough for the operator's next round, in which it lifts the drains that it takes for its own.
        Waits.sleep(Duration.ofSeconds(35));
        assertThat(stack.asAdmin("sinfo -hN -n " + workerOn(node) + " -o '%T %E'"))
                .isEqualTo("drained " + REASON);
    }

    @Test
    @Order(1)
    void aDrainOutlivesARestartAndARollUntilItIsLifted() {
        LongJob job = LongJob.start(stack, Deployment.USER);
        String pod = "pod/slurm-worker-" + job.node();
        String node = cluster.field(pod, ".spec.nodeName");
        stack.asAdmin("scontrol update NodeName=" + job.node() + " State=DRAIN Reason=" + Words.shellWord(REASON));

        // The operator writes its own reason over that of a busy worker, and more memory then renews the record.
        stack.edit("pools: {cpu: {resources: {requests: {memory: 2Gi}}}}").up();
        job.endsNormally();
        Deployment.eventually(
                () -> cluster.command("get", pod, "--output=jsonpath={.spec.containers[0].resources.limits.memory}")
                        .run()
                        .out(),
                "2Gi");
        isDrained(node);

        cluster.kubectl("delete", pod);
        cluster.kubectl("wait", "--for=create", pod, "--timeout=2m");
        isDrained(node);
        assertThat(stack.edit("users: {first: {uid: 2002}}").up()).contains(job.node() + " is drained: fan #2");

        stack.asAdmin("scontrol update NodeName=" + job.node() + " State=RESUME");
        Waits.sleep(Duration.ofSeconds(15));
        stack.ssh("srun --immediate=20 -N2 true");
    }

    @Test
    @Order(2)
    void aDeadNodeIsNamedAndDoesNotHoldUpANewUser() {
        String node = cluster.field("pod/slurm-worker-cpu-0", ".spec.nodeName");
        cluster.kubelet("stop", node);
        try {
            cluster.kubectl("wait", "--for=condition=Ready=false", "pod/slurm-worker-cpu-0", "--timeout=3m");
            stack.edit("users: {late: {uid: 2003, account: vision, sshKeys: [" + stack.publicKey() + "]}}");
            assertThat(upWithin(Duration.ofMinutes(2)))
                    .contains("cpu-0 is down: its Node " + node + " does not answer");
            Deployment.succeeds(stack.tryAs("late", "srun --nodelist=cpu-1 true"));
        } finally {
            cluster.kubelet("start", node);
        }
        cluster.kubectl("wait", "--for=condition=Ready", "pod/slurm-worker-cpu-0", "--timeout=3m");
    }

    @Order(3)
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a default that no node can meet | slurmConf: {DefMemPerCPU: '9999999'} | slurmConf: {DefMemPerCPU: null} | Slurm refuses a plain job of \\w+: .*node configuration is not available
            a failing prolog | prolog: exit 3 | prolog: null | Prolog error
            a worker's init script | pools: {cpu: {initScript: echo no licence >&2; exit 9}} | pools: {cpu: {initScript: null}} | (?s)cpu-. cannot start.*no licence.*init.sh failed with status 9
            a missing image | pools: {cpu: {image: 'example.com/none/slurmd:0'}} | pools: {cpu: {image: null}} | cpu-. cannot start: .*none/slurmd:0
            a setting that slurmctld cannot load | slurmConf: {PriorityType: priority/none-such} | slurmConf: {PriorityType: null} | fatal: .*priority
            """)
    void aBrokenFileTurnsUpRedWithTheCause(String what, String broken, String mended, String cause) {
        String output = failingUpPastTheRules(broken);
        stack.edit(mended);
        assertThat(output).containsPattern(cause);
        assertThat(stack.pulumi("stack", "output", "--stack=live", "loginCommand")
                        .out())
                .startsWith("kubectl");
        assertThat(upWithin(Duration.ofMinutes(3))).containsPattern("a job of \\w+ on cpu-. ran");
        stack.ssh("srun --immediate=60 -N2 true");
    }

    /** The rules refuse some of these files beforehand, and the gate must still catch what a user lets past them. */
    private String failingUpPastTheRules(String edit) {
        Path config = LiveTest.project().resolve("policies/config.json");
        String shipped = TextFiles.read(config, TextFiles.MEBIBYTE);
        TextFiles.write(config, "{\"slurm-job-limits\": \"advisory\", \"slurm-starts\": \"advisory\"}");
        try {
            return stack.edit(edit).failingUp();
        } finally {
            TextFiles.write(config, shipped);
        }
    }

    @Test
    @Order(4)
    void aControllerThatWasDownForLongIsBackWithItsWorkersAtOnce() {
        assertThat(stack.edit("controller: {initScript: echo no licence >&2; exit 9}")
                        .failingUp())
                .containsPattern("(?s)slurm-controller-0 cannot start.*no licence");
        // The kubelet's and the operator's pauses between tries grow with each failure.
        cluster.kubectl("delete", "pod", "slurm-worker-cpu-1", "--grace-period=1");
        Waits.sleep(Duration.ofMinutes(5));
        stack.edit("controller: {initScript: null}");
        upWithin(Duration.ofMinutes(3));
        stack.ssh("srun --immediate=60 -N2 true");
    }

    /** These limits are the product's promise, and are minutes above what an `up` that is not held up takes. */
    private String upWithin(Duration limit) {
        Instant began = Instant.now();
        String output = stack.up();
        assertThat(Duration.between(began, Instant.now())).isLessThan(limit);
        return output;
    }
}
