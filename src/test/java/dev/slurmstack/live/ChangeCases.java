package dev.slurmstack.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.charts.Pins;
import dev.slurmstack.tools.Exec;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Everyday changes, while somebody's job runs on one of the two workers. */
abstract class ChangeCases extends OneStack {
    private LongJob job;
    private String other;

    @BeforeAll
    void startAJob() {
        job = LongJob.start(stack, Deployment.USER);
        other = job.node().equals("cpu-0") ? "cpu-1" : "cpu-0";
    }

    private void jobsRun() {
        job.stillRuns();
        stack.ssh("sbatch --wait --output=/dev/null --wrap 'srun true'");
    }

    private String memoryOf(String node) {
        return stack.asAdmin("eval $(scontrol show node " + node
                + " | grep -oE '(RealMemory|MemSpecLimit)=[0-9]+'); echo $((RealMemory - MemSpecLimit))");
    }

    @Test
    @Order(1)
    void moreAndThenLessMemory() {
        assertThat(stack.edit("pools: {cpu: {resources: {requests: {memory: 4Gi}}}}")
                        .up())
                .contains("Waiting for jobs before they restart with the change: " + job.node());
        assertThat(memoryOf(other)).isEqualTo("3840");
        jobsRun();

        stack.edit("pools: {cpu: {resources: {requests: {memory: 2Gi}}}}").up();
        assertThat(memoryOf(other)).isEqualTo("1792");
        jobsRun();
    }

    @Test
    @Order(2)
    void usersAreAddedMovedAndRemovedAndAnAdminsOwnStay() {
        stack.asAdmin("sacctmgr -i add account theirs; sacctmgr -i add user guest account=theirs");
        stack.edit("users: {evals: {uid: 2002, account: vision, sshKeys: [%1$s]}, plain: {uid: 2003, sshKeys: [%1$s]}}"
                        .formatted(stack.publicKey()))
                .up();
        assertThat(Deployment.succeeds(stack.tryAs("evals", "srun printenv SLURM_JOB_ACCOUNT"))
                        .out())
                .isEqualTo("vision\n");
        Deployment.succeeds(stack.tryAs("plain", "srun true"));

        stack.edit("users: {evals: {account: speech}, plain: null}").up();
        assertThat(associations()).isEqualTo("evals|speech guest|theirs pretrain|research");
        assertThat(stack.asAdmin("sacctmgr -nP show accounts format=Account"))
                .contains("theirs")
                .doesNotContain("vision");
        assertThat(stack.tryAs("plain", "true").succeeded()).isFalse();
        jobsRun();
    }

    @Test
    @Order(3)
    void aPartitionAdmitsOnlyItsAccounts() {
        assertThat(stack.edit("partitions: {urgent: {pools: [cpu], allowAccounts: [speech]}}")
                        .up())
                .contains("urgent: a job of evals on " + other + " ran");
        Exec.Result refused = stack.tryAs(Deployment.USER, "sbatch --partition=urgent --wrap true");
        assertThat(refused.succeeded()).isFalse();
        assertThat(refused.err()).contains("Invalid account");
        jobsRun();
    }

    @Test
    @Order(4)
    void anEditedPrologRunsAtOnce() {
        stack.edit("prolog: echo edited >/tmp/prolog-$SLURM_JOB_ID").up();
        assertThat(stack.ssh("srun sh -c 'cat /tmp/prolog-$SLURM_JOB_ID'")).isEqualTo("edited");
        jobsRun();
    }

    @Test
    @Order(5)
    void theControllersPodIsKilled() {
        cluster.kubectl("delete", "pod", "slurm-controller-0", "--grace-period=1");
        stack.eventually("squeue -h -j " + job.id() + " -o %T", "RUNNING");
        jobsRun();
    }

    @Test
    @Order(6)
    void aWorkersImageChanges() {
        String image = Pins.slurmImage("slurmd").replace("ubuntu26.04", "ubuntu24.04");
        stack.edit("pools: {cpu: {image: '" + image + "'}}").up();
        assertThat(cluster.field("pod/slurm-worker-" + other, ".spec.containers[0].image"))
                .startsWith(cluster.registry())
                .endsWith("ubuntu24.04");
        jobsRun();
    }

    @Test
    @Order(7)
    void thePoolShrinksToItsBusyWorkerAndGrows() {
        assertThat(stack.edit("pools: {cpu: {size: 1}}").up()).contains("cpu: Slurm accepts a job of ");
        stack.eventually("sinfo -hN -p cpu -o %N", job.node());
        job.stillRuns();
        // The only record is still the first one, which is smaller than the default that the file now gives.
        String waiting = stack.ssh("sbatch --parsable --output=/dev/null --wrap true");

        stack.edit("pools: {cpu: {size: 2}}").up();
        stack.eventually("sacct -aXnP -j " + waiting + " -o State", "COMPLETED");
        jobsRun();
    }

    @Test
    @Order(8)
    void theJobEndsNormallyAndItsWorkerThenTakesEveryChange() {
        job.endsNormally();
        stack.eventually("sinfo -hN -p cpu -o %T | xargs", "idle idle");
        assertThat(memoryOf(job.node())).isEqualTo("1792");
        stack.ssh("srun -N2 true");
    }
}
