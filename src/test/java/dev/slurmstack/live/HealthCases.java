package dev.slurmstack.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slurmstack.plan.Names;
import java.util.List;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** A file in the shared home stands in for a fault of a worker's machine. */
abstract class HealthCases extends OneStack {
    private static final String MARK = "slurmstack.dev/replace";

    @Override
    String firstEdit() {
        return """
                healthChecks:
                  interval: 1h
                  diskPercent: 100
                  replaceNodes: true
                  maxReplacements: 1
                  scripts: {fan: 'if [ -e "/home/broken-$SLURMD_NODENAME" ]; then echo "it''s $((1 + 1)) {{ rpm }}"; exit 1; fi'}
                """;
    }

    private List<String> marked() {
        return cluster.kubectl(
                        "get",
                        "nodes",
                        "--no-headers",
                        "--output=custom-columns=:.metadata.name,:.metadata.annotations." + MARK.replace(".", "\\."))
                .lines()
                .filter(line -> !line.endsWith("<none>"))
                .map(line -> line.replaceAll(" +", " "))
                .toList();
    }

    private long asks() {
        return cluster.kubectl("logs", "deployment/" + Names.KEEPER)
                .lines()
                .filter(line -> line.startsWith("Asked for a machine"))
                .count();
    }

    @Test
    @Order(1)
    void aFailingCheckDrainsOneWorkerItsJobFinishesElsewhereAndAMachineIsAskedForOnce() {
        String node = cluster.field("pod/slurm-worker-cpu-0", ".spec.nodeName");
        stack.asAdmin("touch /home/broken-cpu-0; scontrol update NodeName=cpu-1 Weight=9");
        String job = stack.ssh("sbatch --parsable --output=/dev/null --wrap true");
        stack.eventually("scontrol show job " + job + " | grep -o Restarts=.", "Restarts=1");
        stack.eventually("sacct -aXnP -j " + job + " -o State,NodeList", "COMPLETED|cpu-1");
        Deployment.eventually(() -> marked().toString(), "[" + node + " Health check fan: it's 2 {{ rpm }}]");
        assertThat(cluster.field("node/" + node, ".spec.unschedulable")).isEqualTo("true");
        assertThat(asks()).isOne();
    }

    @Test
    @Order(2)
    void aCheckThatFailsEverywhereStopsAtTheCap() {
        stack.asAdmin("touch /home/broken-cpu-1");
        stack.ssh("sbatch --output=/dev/null --wrap true");
        Deployment.eventually(
                () -> Boolean.toString(cluster.field("configmap/" + Names.LEDGER, ".data")
                        .contains("cpu-1 is not replaced, because its pool has had 1")),
                "true");
        assertThat(marked()).hasSize(1);
        assertThat(asks()).isOne();
    }

    @Test
    @Order(3)
    void aMendedWorkerReturnsByItselfAndAnActiveCheckDrainsOnlyAnIdleOne() {
        String node = marked().get(0).split(" ")[0];
        stack.asAdmin("rm /home/broken-*; scancel --state=PENDING");
        cluster.kubectl("annotate", "node", node, MARK + "-");
        cluster.kubectl("uncordon", node);
        stack.edit("""
                healthChecks:
                  interval: 10s
                  replaceNodes: false
                  activeInterval: 1m
                  activeScripts: {burn: 'touch "/home/burnt-$SLURMD_NODENAME"; if [ -e /home/hot ]; then echo too hot; exit 1; fi'}
                """).up();
        stack.eventually("ls /home | grep -c ^burnt-", "2");
        LongJob job = LongJob.start(stack, Deployment.USER);
        String other = job.node().equals("cpu-0") ? "cpu-1" : "cpu-0";

        stack.asAdmin("touch /home/broken-" + other);
        stack.eventually("sinfo -hN -p cpu -n " + other + " -o %E | cut -d: -f1", "Health check fan");
        stack.asAdmin("rm /home/broken-*; touch /home/hot");
        stack.eventually("sinfo -hN -p cpu -n " + other + " -o %E", "Active health check burn: too hot");
        assertThat(stack.asAdmin("sinfo -hN -p cpu -n " + job.node() + " -o %E"))
                .isEqualTo("none");
        stack.asAdmin("rm /home/hot /home/burnt-*");
        job.endsNormally();
    }
}
