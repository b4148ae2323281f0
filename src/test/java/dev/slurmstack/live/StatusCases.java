package dev.slurmstack.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slurmstack.support.Stacks;
import dev.slurmstack.tools.Waits;
import java.time.Duration;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** `status` names the cause of each everyday fault. */
abstract class StatusCases extends OneStack {
    private String status() {
        return Deployment.succeeds(stack.slurmstack("status")).out();
    }

    private void says(String pattern) {
        Waits.until(
                Duration.ofMinutes(3),
                () -> Pattern.compile(pattern).matcher(status()).find());
        String status = status();
        System.out.println(status);
        assertThat(status).containsPattern(pattern);
    }

    @Test
    @Order(1)
    void aJobThatWaitsOnALimitAndADrainedNode() {
        says("(?s)cpu +2 +2 +0 +2 +0.*Unhealthy: nothing\\.");
        stack.asAdmin("sacctmgr -i modify user " + Deployment.USER + " set MaxJobs=1");
        LongJob job = LongJob.start(stack, Deployment.USER);
        stack.ssh("sbatch --array=1-3 --output=/dev/null --wrap true");
        says("(?s)1 running, 3 pending.*3 jobs in cpu \\(AssocMaxJobsLimit\\)\\. Their user or account is at a limit");

        stack.asAdmin("scontrol update NodeName=" + job.node() + " State=DRAIN Reason='fan 2 is loud'");
        JsonNode status =
                Stacks.yaml(stack.slurmstack("status", "--format=json").out());
        assertThat(status.at("/pools/0"))
                .isEqualTo(Stacks.yaml("{name: cpu, wanted: 2, ready: 2, busy: 1, idle: 1, drained: 1}"));
        assertThat(status.at("/unhealthy/0/cause").asText()).isEqualTo("It is draining: fan 2 is loud");
        stack.asAdmin(status.at("/unhealthy/0/next").asText());
        job.endsNormally();
        says("(?s)0 running, 0 pending.*Unhealthy: nothing\\.");
    }

    @Test
    @Order(2)
    void aPendingWorker() {
        String node = cluster.field("pod/slurm-worker-cpu-1", ".spec.nodeName");
        cluster.kubectl("taint", "node", node, "example.com/broken:NoSchedule");
        try {
            cluster.kubectl("delete", "pod", "slurm-worker-cpu-1", "--grace-period=1");
            says("(?s)cpu +2 +1 .*Pod/slurm-worker-cpu-1\\s+It is Pending: .*untolerated taint");
        } finally {
            cluster.kubectl("taint", "node", node, "example.com/broken-");
        }
    }

    @Test
    @Order(3)
    void aCrashingController() {
        stack.edit("controller: {initScript: echo no licence >&2; exit 9}").failingUp();
        says(
                "(?s)Pod/slurm-controller-0\\s+Its container slurmctld exits with status 9\\. Its log says: [^\\n]*no licence.*Not read: Slurm's nodes and queue");
    }
}
