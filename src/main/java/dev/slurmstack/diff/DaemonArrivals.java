package dev.slurmstack.diff;

import static java.util.stream.Collectors.toMap;

import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.Workload;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A new worker leaves room for a new DaemonSet. One that runs a job does not, and the scheduler may evict it. */
record DaemonArrivals(Side before, Side after, Changes changes) {
    void find() {
        after.model().nodes().stream()
                .filter(node -> !node.shapeOnly())
                .collect(toMap(Node::pool, node -> node, (first, other) -> first))
                .values()
                .forEach(node -> oldWorkerOn(node).ifPresent(worker -> beside(worker, node)));
    }

    private Optional<Workload> oldWorkerOn(Node node) {
        return podsOn(before, node)
                .filter(workload -> workload.item().object().kind().equals("NodeSet") && workload.causesPods())
                .findFirst();
    }

    private void beside(Workload worker, Node node) {
        List<Workload> old = daemonsOn(before, node);
        List<Workload> daemons = daemonsOn(after, node);
        if (!overfills(node, worker, daemons) || overfills(node, worker, old)) {
            return;
        }
        String cause = "It does not fit beside a worker of " + node.group() + " that runs now";
        daemons.stream()
                .filter(daemon -> old.stream().noneMatch(was -> isSame(was, daemon)))
                .filter(daemon -> daemon.pod().requests().get(Resources.CPU)
                                + daemon.pod().requests().get(Resources.MEMORY)
                        > 0)
                .forEach(daemon -> changes.add(
                        daemon.priority() > worker.priority() ? Effect.ENDS_JOBS : Effect.RESTARTS_DAEMONS,
                        daemon.ref(),
                        "takes more of the workers' nodes",
                        cause
                                + (daemon.priority() > worker.priority()
                                        ? ", and it has the higher priority, so Kubernetes may evict the worker with its job."
                                        : ". It waits for that worker's jobs to end, and `up` may time out meanwhile.")
                                + " Raise the pool's `headroom` in an earlier change."));
    }

    private static boolean isSame(Workload one, Workload other) {
        return one.item().object().id().equals(other.item().object().id())
                && one.pod().requests().equals(other.pod().requests());
    }

    private static boolean overfills(Node node, Workload worker, List<Workload> daemons) {
        Resources taken = daemons.stream()
                .map(daemon -> daemon.pod().requests())
                .reduce(worker.pod().requests(), Resources::plus);
        return Stream.of(Resources.CPU, Resources.MEMORY)
                .anyMatch(name -> taken.get(name) > node.allocatable().get(name));
    }

    private static List<Workload> daemonsOn(Side side, Node node) {
        return podsOn(side, node)
                .filter(workload -> workload.item().object().kind().equals("DaemonSet"))
                .toList();
    }

    private static Stream<Workload> podsOn(Side side, Node node) {
        return side.model().workloads().stream()
                .filter(workload -> workload.pod().selects(node)
                        && workload.pod().untolerated(node).isEmpty());
    }
}
