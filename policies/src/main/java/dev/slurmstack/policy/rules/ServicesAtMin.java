package dev.slurmstack.policy.rules;

import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.Workload;
import dev.slurmstack.policy.schedule.Schedule;
import dev.slurmstack.policy.schedule.Trouble;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** The other rules see a pool with all the nodes that it may have, and nothing adds a node for a service. */
final class ServicesAtMin implements Rule {
    @Override
    public About about() {
        return new About(
                "services-at-min",
                Level.MANDATORY,
                "Every service pod still has a node when each pool that scales is at its minimum size.",
                "Add a system pool, or raise `size.min` of the pool that it runs on.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        if (model.unseenNodes().isPresent() || model.nodes().stream().noneMatch(Node::onDemand)) {
            return;
        }
        List<Workload> exposed = model.workloads().stream()
                .filter(workload -> !workload.isDaemon() && !isWorker(workload) && workload.causesPods())
                .filter(workload -> schedule.candidates(workload).stream().anyMatch(Node::onDemand))
                .toList();
        if (exposed.isEmpty()) {
            return;
        }
        List<Node> lasting =
                model.nodes().stream().filter(node -> !node.onDemand()).toList();
        var least = new Schedule(model.with(
                lasting,
                model.workloads().stream()
                        .map(workload -> atLeast(workload, schedule))
                        .toList()));
        for (Workload workload : exposed) {
            Optional<String> trouble = least.candidates(workload).isEmpty()
                    ? Optional.of("It has a node only in " + Node.groups(schedule.candidates(workload))
                            + ", which may have none.")
                    : troubleOf(workload, least)
                            .filter(detail -> troubleOf(workload, schedule).isEmpty());
            trouble.ifPresent(detail -> verdicts.fails(workload.item(), "With each pool at its `min`: " + detail));
        }
    }

    private static boolean isWorker(Workload workload) {
        return workload.item().object().kind().equals("NodeSet");
    }

    private static Workload atLeast(Workload workload, Schedule schedule) {
        if (!isWorker(workload) || workload.isDaemon()) {
            return workload;
        }
        int absent = (int)
                schedule.candidates(workload).stream().filter(Node::onDemand).count();
        OptionalInt replicas = OptionalInt.of(Math.max(0, workload.replicas().getAsInt() - absent));
        return new Workload(workload.item(), replicas, workload.pod(), workload.priority(), workload.stock());
    }

    private static Optional<String> troubleOf(Workload workload, Schedule schedule) {
        return Stream.of(Trouble.Kind.RESOURCES, Trouble.Kind.TIES, Trouble.Kind.PACKING)
                .flatMap(kind -> schedule.troubles(kind).stream())
                .filter(trouble -> trouble.workload() == workload)
                .map(Trouble::detail)
                .findFirst();
    }
}
