package dev.slurmstack.policy.schedule;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Plays a few pods in random orders against one whose place hangs on affinity or spread, where the harm that another
 * pod does cannot be seen one node at a time. The seed is fixed, so verdicts repeat.
 */
record Shuffles(Board board) {
    private static final int MOST_PODS = 32;
    private static final int MOST_NODES = 32;
    private static final int ROUNDS = 200;

    static boolean canPlay(Unit unit) {
        return unit.feasible.cardinality() <= MOST_NODES;
    }

    /** Whether there is an order in which all the rivals are placed, and then some pod of the unit is not. */
    boolean strand(Unit unit, int pods, List<Unit> rivals) {
        if (rivals.isEmpty()
                || rivals.stream().mapToLong(rival -> rival.replicas).sum() > MOST_PODS
                || !rivals.stream().allMatch(Shuffles::canPlay)) {
            return false;
        }
        var random = new Random(0);
        List<Unit> order = new ArrayList<>(rivals.stream()
                .flatMap(rival -> Collections.nCopies(rival.replicas, rival).stream())
                .toList());
        int mark = board.mark();
        return IntStream.range(0, ROUNDS).anyMatch(round -> {
            Collections.shuffle(order, random);
            boolean stranded = order.stream().allMatch(rival -> placeAnywhere(rival, random))
                    && board.fill(unit, pods, unit.feasible) < pods;
            board.rollBack(mark);
            return stranded;
        });
    }

    private boolean placeAnywhere(Unit unit, Random random) {
        int[] nodes =
                unit.feasible.stream().filter(node -> board.admits(unit, node)).toArray();
        if (nodes.length > 0) {
            board.place(unit, nodes[random.nextInt(nodes.length)]);
        }
        return nodes.length > 0;
    }
}
