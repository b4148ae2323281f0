package dev.slurmstack.policy.rules;

import dev.slurmstack.data.Words;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.schedule.Schedule;
import dev.slurmstack.slurm.ConfLine;
import java.util.List;
import java.util.Map;

/** A worker that does not add itself must be as slurm.conf describes it. */
final class SlurmNodes implements Rule {
    /** slurmd counts the whole machine, which has more than is allocatable. */
    static final double MOST_BEYOND_ALLOCATABLE = 1.25;

    @Override
    public About about() {
        return new About(
                "slurm-nodes",
                Level.MANDATORY,
                "Each statically defined worker has a NodeName line that claims no more CPUs and memory than its node has. MaxNodeCount leaves room for the workers that register dynamically.",
                "Make the NodeName lines match the workers, or start slurmd with -Z.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (SlurmModel cluster : model.slurm()) {
            Map<String, ConfLine> nodes = cluster.staticNodes();
            long wanted = nodes.size()
                    + cluster.workers().stream()
                            .filter(SlurmModel.Worker::dynamic)
                            .mapToLong(worker -> worker.names().size())
                            .sum();
            cluster.setting("MaxNodeCount")
                    .filter(most ->
                            wanted > nodes.size() && most.matches("[0-9]{1,9}") && Long.parseLong(most) < wanted)
                    .ifPresent(most -> verdicts.fails(
                            cluster.files().get(SlurmModel.CONF).holder(),
                            "MaxNodeCount=" + most + " lets only that many of its " + wanted + " nodes register.",
                            "Raise MaxNodeCount."));
            boolean renamed = cluster.lines("NodeName").stream()
                    .anyMatch(line -> line.get("NodeHostname").isPresent());
            for (SlurmModel.Worker worker :
                    nodes.isEmpty() || renamed ? List.<SlurmModel.Worker>of() : cluster.workers()) {
                List<String> names = worker.dynamic() ? List.of() : worker.names();
                List<String> missing =
                        names.stream().filter(name -> !nodes.containsKey(name)).toList();
                if (!missing.isEmpty()) {
                    // If none is listed, its entrypoint may well choose other names.
                    verdicts.certainIf(cluster.whole() && missing.size() < names.size())
                            .fails(
                                    worker.workload().item(),
                                    "slurm.conf has no node " + Words.some(missing)
                                            + ", and a slurmd that is not in it exits.");
                }
                if (cluster.setting("SlurmdParameters")
                        .filter(given -> given.contains("config_overrides"))
                        .isEmpty()) {
                    List<Node> candidates = schedule.candidates(worker.workload());
                    names.stream()
                            .filter(nodes::containsKey)
                            .map(nodes::get)
                            .distinct()
                            .forEach(line -> {
                                checkClaim(worker, line, "CPUs", Resources.CPU, 1000, candidates, verdicts);
                                checkClaim(
                                        worker,
                                        line,
                                        "RealMemory",
                                        Resources.MEMORY,
                                        Quantity.MI,
                                        candidates,
                                        verdicts);
                            });
                }
            }
        }
    }

    private static void checkClaim(
            SlurmModel.Worker worker,
            ConfLine line,
            String key,
            String resource,
            long unit,
            List<Node> nodes,
            Verdicts verdicts) {
        long most = nodes.stream()
                .mapToLong(node -> node.allocatable().get(resource))
                .max()
                .orElse(0);
        line.get(key)
                .filter(value -> most > 0
                        && value.matches("[0-9]{1,10}")
                        && Long.parseLong(value) * unit > most * MOST_BEYOND_ALLOCATABLE)
                .ifPresent(value -> verdicts.inDoubt()
                        .fails(
                                worker.workload().item(),
                                "slurm.conf gives " + line.subject() + " " + key + "=" + value
                                        + ", and its largest node offers " + Resources.format(resource, most)
                                        + ". Slurm drains a node that has less than it is said to."));
    }
}
