package dev.slurmstack.cli;

import dev.slurmstack.status.Status;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "status",
        description =
                "Shows the pools, the queue, what is unhealthy and the cost of a deployed cluster. It changes nothing.",
        footer = "  slurmstack status stacks/kind.yaml")
final class StatusCommand implements Callable<Integer> {
    @Mixin
    private ClusterOptions cluster;

    @Override
    public Integer call() {
        ClusterOptions.Target target = cluster.announced("Reading");
        var status = new Status(target.plan(), target.kubectl());
        cluster.out()
                .println(
                        cluster.isText()
                                ? "\n" + status.text().stripTrailing()
                                : ClusterOptions.where(target)
                                        .setAll(status.toJson())
                                        .toPrettyString());
        return Slurmstack.FINE;
    }
}
