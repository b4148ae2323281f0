package dev.slurmstack.status;

import static dev.slurmstack.data.Json.arr;
import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.plan.Plan;
import dev.slurmstack.verify.Kubectl;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A cluster at one moment. */
public final class Status {
    final List<PoolCounts> pools;
    /** Empty while Slurm does not answer. */
    final Optional<List<SlurmView.Jobs>> queue;

    final List<Ailment> ailments;
    final Optional<Cost> cost;
    final List<String> gaps;

    /** @throws dev.slurmstack.tools.ToolFailure if the cluster cannot be read at all */
    public Status(Plan plan, Kubectl kubectl) {
        Observed seen = Observed.from(kubectl);
        pools = PoolCounts.of(plan, seen);
        queue = seen.slurm().map(SlurmView::queue);
        ailments = new Ailments(plan, kubectl, seen).all(pools);
        cost = Cost.of(plan, seen, pools);
        gaps = seen.gaps();
    }

    public String text() {
        return new StatusText(this).toString();
    }

    Optional<Long> jobs(boolean pending) {
        return queue.map(all -> all.stream()
                .filter(jobs -> jobs.arePending() == pending)
                .mapToLong(SlurmView.Jobs::count)
                .sum());
    }

    List<SlurmView.Jobs> waiting() {
        return queue.orElse(List.of()).stream()
                .filter(SlurmView.Jobs::arePending)
                .toList();
    }

    /** Every list is there even when it is empty. A figure that is unknown is left out. */
    public ObjectNode toJson() {
        return obj(
                "pools",
                        list(
                                pools,
                                pool -> obj(
                                        "name",
                                        pool.name(),
                                        "wanted",
                                        pool.wanted(),
                                        "ready",
                                        pool.ready(),
                                        "busy",
                                        pool.busy(),
                                        "idle",
                                        pool.idle(),
                                        "drained",
                                        pool.drained())),
                "queue",
                        queue.map(known -> obj(
                                "running",
                                jobs(false),
                                "pending",
                                jobs(true),
                                "waiting",
                                list(waiting(), Status::toJson))),
                "unhealthy",
                        list(
                                ailments,
                                ailment -> obj(
                                        "object", ailment.object(), "cause", ailment.cause(), "next", ailment.next())),
                "cost",
                        cost.map(known -> obj(
                                "usdPerHour",
                                DecimalNode.valueOf(known.perHour()),
                                "idleUsdPerHour",
                                known.idle().map(DecimalNode::valueOf),
                                "idlePercent",
                                known.idlePercent())),
                "notRead", arr(gaps.toArray()));
    }

    private static ObjectNode toJson(SlurmView.Jobs jobs) {
        Waiting why = Waiting.of(jobs);
        return obj(
                "jobs",
                jobs.count(),
                "partition",
                jobs.partition(),
                "reason",
                jobs.reason(),
                "meaning",
                why.meaning,
                "next",
                why.next(jobs));
    }

    private static <T> ArrayNode list(List<T> items, Function<T, ObjectNode> json) {
        return arr(items.stream().map(json).toArray());
    }
}
