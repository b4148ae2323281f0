package dev.slurmstack.policy.schedule;

import dev.slurmstack.data.Words;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.model.Node;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Puts into words the resource that runs out. A node's limit of pods is no request, and has another remedy. */
public final class Shortage {
    public static final String POD_LIMIT = "the number of pods that a node takes";

    private Shortage() {}

    static String of(String resource) {
        return resource.equals(Resources.PODS) ? POD_LIMIT : resource;
    }

    /** The resource that alone leaves room for the fewest of a unit's pods. */
    static String of(Board board, Unit unit) {
        return IntStream.range(0, unit.amounts.length)
                .filter(resource -> unit.amounts[resource] > 0)
                .boxed()
                .min(Comparator.comparingDouble(resource -> unit.feasible.stream()
                        .mapToDouble(
                                node -> Math.floorDiv(Math.max(0, board.free(node)[resource]), unit.amounts[resource]))
                        .sum()))
                .map(board.resources()::get)
                .map(name -> name.equals(Resources.PODS) ? POD_LIMIT : "their requests of " + name)
                .orElse("their requests");
    }

    static String fullOfPods(Node node, List<String> residents) {
        return " is at " + POD_LIMIT + ", " + node.allocatable().get(Resources.PODS) + ", with "
                + Words.some(residents);
    }
}
