package dev.slurmstack.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.tools.Waits;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** A pool that follows the queue, with the real KEDA and the real HPA. */
abstract class ScalingCases extends OneStack {
    private static final String NODE_SET = "nodeset/slurm-worker-cpu";
    private static final String UNTIL_TOLD = "--output=/dev/null --wrap 'until [ -e go ]; do sleep 1; done'";

    @Override
    String firstEdit() {
        cluster.letTheAutoscalerReadMetrics();
        return "pools: {cpu: {size: {min: 0, max: 2, idle: 20s}}}";
    }

    private String replicas() {
        return cluster.field(NODE_SET, ".spec.replicas");
    }

    private String pods() {
        return Long.toString(cluster.kubectl("get", "pods", "--selector=app.kubernetes.io/name=slurmd", "--output=name")
                .lines()
                .count());
    }

    private void empties() {
        Deployment.eventually(this::pods, "0");
        stack.eventually("sinfo -hN -p cpu -o %N", "");
    }

    /** Longer than the keeper, KEDA and the HPA take together. */
    private void staysAt(String replicas) {
        assertThat(Waits.until(Duration.ofSeconds(35), () -> {
                    Waits.sleep(Duration.ofSeconds(2));
                    return !replicas().equals(replicas);
                }))
                .as("the pool left its size of " + replicas)
                .isFalse();
    }

    @Test
    @Order(1)
    void upTriesOneWorkerAndThePoolThenEmpties() {
        assertThat(firstUp).contains("cpu: a job of pretrain on cpu-0 ran");
        empties();
    }

    @Test
    @Order(2)
    void aJobThatCouldNeverFitIsRefusedAndOneThatCannotStartGetsNoWorker() {
        assertThat(stack.tryAs(Deployment.USER, "sbatch -N3 --wrap true").err())
                .contains("Node count specification invalid");
        assertThat(stack.tryAs(Deployment.USER, "sbatch --mem=1T --wrap true").err())
                .contains("not available");
        stack.asAdmin("sacctmgr -i modify account research set GrpTRES=cpu=1");
        stack.ssh(
                "held=$(sbatch --parsable --hold --wrap true); sbatch -d afterok:$held --wrap true; sbatch --begin=now+1hour --wrap true; sbatch -N2 --wrap true");
        staysAt("0");
        assertThat(stack.asAdmin("squeue -h | wc -l")).isEqualTo("4");
        stack.asAdmin("scancel --state=PENDING; sacctmgr -i modify account research set GrpTRES=cpu=-1");
    }

    @Test
    @Order(3)
    void aJobOfTwoNodesGetsThemAndAnUpChangesNothing() {
        String job = stack.ssh("rm -f go; sbatch --parsable -N2 " + UNTIL_TOLD);
        Deployment.eventually(this::pods, "2");
        Instant created = Instant.parse(cluster.field("pod/slurm-worker-cpu-1", ".metadata.creationTimestamp"));
        long submitted = Long.parseLong(stack.asAdmin("SLURM_TIME_FORMAT=%s squeue -h -j " + job + " -o %V"));
        System.out.printf("From sbatch to both pods: %d s%n", created.getEpochSecond() - submitted);
        stack.eventually("squeue -h -j " + job + " -o %T", "RUNNING");
        String generation = cluster.field(NODE_SET, ".metadata.generation");

        stack.up("--expect-no-changes");
        // The setting makes Helm upgrade the release that holds the NodeSet.
        stack.edit("pools: {cpu: {size: {max: 3}}}\nslurmConf: {MaxArraySize: 2000}")
                .up();
        assertThat(cluster.field(NODE_SET, ".metadata.generation")).isEqualTo(generation);

        stack.ssh("sbatch --hold -N3 --wrap true; scancel --me --state=PENDING; touch go");
        stack.eventually("sacct -aXnP -j " + job + " -o State,NNodes", "COMPLETED|2");
        empties();
    }

    @Test
    @Order(4)
    void jobsOfOneNodeGetAsManyWorkersAsTheirLimitLetsRunAndOnlyTheIdleOneGoes() {
        stack.asAdmin("sacctmgr -i modify user " + Deployment.USER + " set MaxJobs=2");
        String array = stack.ssh("rm -f go; sbatch --parsable --exclusive --array=1-5 " + UNTIL_TOLD);
        stack.eventually("squeue -h -t R | wc -l", "2");
        assertThat(replicas()).isEqualTo("2");
        // Left to itself, the operator would remove the higher number.
        stack.asAdmin("scancel --state=PENDING; scancel --nodelist=cpu-0");
        stack.eventually("sinfo -hN -p cpu -o '%N %T'", "cpu-1 allocated");
        stack.ssh("touch go");
        stack.eventually("sacct -aXnP -j " + array + " -o State | grep -c COMPLETED", "1");
    }

    @Test
    @Order(5)
    void aFixedSizeAgainHoldsAndLeavesNoScaler() {
        stack.edit("pools: {cpu: {size: 2}}").up();
        assertThat(replicas()).isEqualTo("2");
        assertThat(cluster.kubectl("get", "horizontalpodautoscalers", "--output=name"))
                .isEmpty();
        stack.eventually(
                "scontrol --future -o show nodes | cut -d' ' -f1 | sort | xargs", "NodeName=cpu-0 NodeName=cpu-1");
        stack.ssh("srun -N2 true");
    }
}
