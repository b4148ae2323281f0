package dev.slurmstack.live;

import static dev.slurmstack.data.Json.obj;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.slurmstack.charts.Pins;
import dev.slurmstack.data.Digests;
import dev.slurmstack.data.Json;
import dev.slurmstack.plan.Names;
import dev.slurmstack.support.RealParts;
import dev.slurmstack.support.Stacks;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Changes that wait for jobs. One worker has two Nodes to run on. */
abstract class PatienceCases extends OneStack {
    private static final String WORKER = "pod/slurm-worker-cpu-0";

    /** Replacing nodes gives the keeper the rights that it has on EKS. The pool has no budget, as a Spot pool has none. */
    @Override
    String firstEdit() {
        return "pools: {cpu: {size: 1, values: {workloadDisruptionProtection: false}}}\nhealthChecks: {replaceNodes: true, diskPercent: 100}";
    }

    private String host() {
        return cluster.command("get", WORKER, "--output=jsonpath={.spec.nodeName}")
                .run()
                .out();
    }

    private String requeueable() {
        String job = stack.ssh("sbatch --parsable --output=/dev/null --wrap 'sleep 900'");
        stack.eventually("squeue -h -j " + job + " -o %T", "RUNNING");
        return job;
    }

    private void isRequeued(String job) {
        stack.eventually("scontrol show job " + job + " | grep -o Restarts=.", "Restarts=1");
        assertThat(stack.asAdmin("scontrol show job " + job)).doesNotContain("Priority=0", "eld");
        stack.asAdmin("scancel " + job);
    }

    /** Labels and a ConfigMap stand in for the node groups of EKS. */
    @Test
    @Order(1)
    void aWorkerMovesToANewGroupOnlyWhenItsJobHasEnded() {
        LongJob job = LongJob.start(stack, Deployment.USER);
        String old = host();
        cluster.kubectl(
                "label",
                "nodes",
                "--selector=role=cpu",
                "slurmstack.dev/pool=cpu",
                "eks.amazonaws.com/nodegroup=cpu-2");
        cluster.kubectl("label", "node", old, "--overwrite", "eks.amazonaws.com/nodegroup=cpu-1");
        cluster.kubectl(
                "create",
                "configmap",
                Names.NODE_GROUPS,
                "--from-literal=groups.json={\"names\": {\"cpu\": \"cpu-2\"}}");
        try {
            stack.eventually("sinfo -hN -p cpu -o %T", "draining");
            assertThat(host()).isEqualTo(old);
            job.endsNormally();
            Deployment.eventually(() -> Boolean.toString(List.of("", old).contains(host())), "false");
            stack.eventually("sinfo -hN -p cpu -o %T", "idle");
        } finally {
            cluster.kubectl("delete", "configmap", Names.NODE_GROUPS);
            cluster.kubectl(
                    "label", "nodes", "--selector=role=cpu", "slurmstack.dev/pool-", "eks.amazonaws.com/nodegroup-");
            cluster.kubectl("annotate", "node", old, "slurmstack.dev/leaving-");
            cluster.kubectl("uncordon", old);
        }
    }

    /** An edit of what the keeper is told stands in for a Capacity Block. */
    @Test
    @Order(2)
    void noJobStartsThatWouldOutlastABlockAlsoOnANewWorker() {
        String wanted = cluster.field("configmap/" + Names.WANTED, ".data.wanted\\.json");
        Consumer<String> tell = text -> cluster.kubectl(
                "patch",
                "configmap",
                Names.WANTED,
                "--field-manager=test",
                "--type=merge",
                "--patch",
                obj("data", obj("wanted.json", text)).toString());
        long closes = Instant.now().plus(Duration.ofMinutes(30)).getEpochSecond();
        tell.accept(Json.merge(Stacks.yaml(wanted), Stacks.yaml("{room: true, pools: {cpu: {closes: " + closes + "}}}"))
                .toString());
        stack.eventually("scontrol -o show reservations | grep -c Nodes=cpu-0", "1");
        String tooLong = stack.ssh("sbatch --parsable --time=60 --output=/dev/null --wrap true");
        String unlimited = stack.ssh("sbatch --parsable --output=/dev/null --wrap true");
        stack.eventually("sacct -aXnP -j " + unlimited + " -o State,TimelimitRaw | cut -c 1-11", "COMPLETED|2");
        String old = host();
        cluster.kubectl("cordon", old);
        cluster.kubectl("delete", WORKER);
        stack.ssh("sbatch --wait --time=5 --output=/dev/null --wrap true");
        cluster.kubectl("uncordon", old);
        assertThat(stack.asAdmin("squeue -h -j " + tooLong + " -o %T")).isEqualTo("PENDING");
        tell.accept(wanted);
        stack.eventually("sacct -aXnP -j " + tooLong + " -o State", "COMPLETED");
        // Or Pulumi's next edit would conflict with ours.
        cluster.kubectl(
                "patch",
                "configmap",
                Names.WANTED,
                "--type=merge",
                "--patch={\"metadata\": {\"managedFields\": [{}]}}");
    }

    /** As EKS drains a node that Spot takes back. */
    @Test
    @Order(3)
    void anEvictionRequeuesTheJob() {
        String job = requeueable();
        String old = host();
        cluster.kubectl(
                "drain", old, "--pod-selector=app.kubernetes.io/name=slurmd", "--delete-emptydir-data", "--timeout=2m");
        cluster.kubectl("uncordon", old);
        isRequeued(job);
    }

    @Test
    @Order(4)
    void aJobIsEndedOnlyPastTheDeadline() {
        String job = requeueable();
        stack.edit("pools: {cpu: {shmSize: 128Mi}}\nchanges: {deadline: 150s}").up();
        assertThat(stack.asAdmin("scontrol show job " + job)).contains("JobState=RUNNING", "Restarts=0");
        isRequeued(job);
        stack.eventually("sinfo -hN -p cpu -o %T", "idle");
    }

    @Test
    @Order(5)
    void oneEditReplacesBothKeysAfterTheRunningJobAndKeepsTheQueue() {
        Supplier<List<String>> keys = () -> Stream.of(Names.SLURM_KEY_SECRET, Names.JWT_KEY_SECRET)
                .map(name -> Digests.sha256(cluster.field("secret/" + name, ".data")))
                .toList();
        List<String> before = keys.get();
        String running = stack.ssh("sbatch --parsable --exclusive --no-requeue --output=/dev/null --wrap 'sleep 90'");
        String waiting = stack.ssh("sbatch --parsable --exclusive --no-requeue --output=/dev/null --wrap 'srun true'");
        stack.edit("keyGeneration: 2\nchanges: null").up();
        List<String> after = keys.get();
        assertThat(after).doesNotContainAnyElementsOf(before);
        stack.eventually("sacct -aXnP -j " + running + "," + waiting + " -o State | xargs", "COMPLETED COMPLETED");
        stack.up("--refresh");
        assertThat(keys.get()).isEqualTo(after);
    }

    @Test
    @Order(6)
    void aNewReleaseReachesTheDatabaseTheControllerAndTheWorkerInThatOrderAndCannotBeUndone() {
        Optional<String> tag = RealParts.TOOLS.variable("SLURMSTACK_LIVE_NEXT_TAG");
        assumeTrue(tag.isPresent(), "SLURMSTACK_LIVE_NEXT_TAG names no tag of the release after " + Pins.SLURM_VERSION);
        LongJob job = LongJob.start(stack, Deployment.USER);
        String images = "accounting: {image: %s}\ncontroller: {image: %s}\npools: {cpu: {image: %s}}";
        Object[] next = Stream.of("slurmdbd", "slurmctld", "slurmd")
                .map(name -> "'ghcr.io/slinkyproject/" + name + ":" + tag.get() + "'")
                .toArray();
        String missing = "accounting: {image: 'ghcr.io/slinkyproject/slurmdbd:" + tag.get() + "-missing'}";
        assertThat(stack.edit(missing).failingUp()).contains("slurmdbd cannot start");
        assertThat(stack.edit("accounting: {image: null}").up()).contains("Slurm accepts a job");
        assertThat(cluster.field("pod/slurm-accounting-0", ".spec.containers[0].image"))
                .contains(Pins.SLURM_VERSION);

        stack.edit(images.formatted(next)).up();
        assertThat(Instant.parse(cluster.field(
                        "pod/slurm-accounting-0", ".status.conditions[?(@.type==\"Ready\")].lastTransitionTime")))
                .isBeforeOrEqualTo(
                        Instant.parse(cluster.field("pod/slurm-controller-0", ".metadata.creationTimestamp")));
        assertThat(cluster.field(WORKER, ".spec.containers[0].image")).doesNotEndWith(tag.get());
        job.endsNormally();

        assertThat(stack.edit(images.formatted("null", "null", "null")).failingUp())
                .contains("Slurm was not changed: slurmdbd runs Slurm ");
        assertThat(cluster.field("pod/slurm-controller-0", ".spec.containers[0].image"))
                .endsWith(tag.get());
    }
}
