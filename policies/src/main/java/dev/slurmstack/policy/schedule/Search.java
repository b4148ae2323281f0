package dev.slurmstack.policy.schedule;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Tries every placement of a few pods, to find one that holds them all or to show that there is none. */
final class Search {
    enum Result {
        FITS,
        CANNOT_FIT,
        UNDECIDED
    }

    private static final int MOST_PODS = 500;
    private static final long MOST_STEPS = 4_000_000;

    private final Board board;
    private final List<Unit> units;
    private final int[] left;
    private final boolean anyOrder;
    private final long lastStep;
    private final Set<Long> deadEnds = new HashSet<>();

    private Search(Board board, List<Unit> units) {
        this.board = board;
        this.units = units;
        left = units.stream().mapToInt(unit -> unit.replicas).toArray();
        anyOrder = units.stream().noneMatch(Unit::isOrderSensitive);
        lastStep = board.steps() + MOST_STEPS;
    }

    static Result of(Board board, List<Unit> units) {
        long pods = units.stream().mapToLong(unit -> unit.replicas).sum();
        if (pods > MOST_PODS) {
            return Result.UNDECIDED;
        }
        var search = new Search(board, units);
        int mark = board.mark();
        boolean fits = search.placeRest((int) pods, 0);
        board.rollBack(mark);
        return fits ? Result.FITS : board.steps() > search.lastStep ? Result.UNDECIDED : Result.CANNOT_FIT;
    }

    /** @param state a hash of what is placed where, in whatever order that came about */
    private boolean placeRest(int pods, long state) {
        if (pods == 0) {
            return true;
        }
        if (board.steps() > lastStep || !deadEnds.add(state)) {
            return false;
        }
        for (int next = 0; next < units.size(); next++) {
            if (left[next] > 0) {
                if (placeOne(next, pods, state)) {
                    return true;
                }
                if (anyOrder) {
                    // Where no pod can help another, the order of units changes nothing.
                    return false;
                }
            }
        }
        return false;
    }

    private boolean placeOne(int which, int pods, long state) {
        Unit unit = units.get(which);
        Set<List<Long>> tried = new HashSet<>();
        for (int node = unit.feasible.nextSetBit(0);
                node >= 0 && board.steps() <= lastStep;
                node = unit.feasible.nextSetBit(node + 1)) {
            if (board.admits(unit, node) && (!anyOrder || tried.add(likeness(node)))) {
                int mark = board.mark();
                board.place(unit, node);
                left[which]--;
                if (placeRest(pods - 1, state + new java.util.SplittableRandom((long) which << 32 | node).nextLong())) {
                    return true;
                }
                left[which]++;
                board.rollBack(mark);
            }
        }
        return false;
    }

    /** Equal for nodes that every pod which is left would find alike, so that only one of them is tried. */
    private List<Long> likeness(int node) {
        board.spend(units.size());
        List<Long> likeness = Arrays.stream(board.free(node)).boxed().collect(Collectors.toCollection(ArrayList::new));
        for (Unit unit : units) {
            likeness.add(unit.feasible.get(node) ? 1L : 0L);
            unit.avoids.forEach(tally -> likeness.add(
                    tally.hasNodeDomains() && tally.domain(node) != NodeIndex.NO_DOMAIN
                            ? -2L - tally.at(node)
                            : tally.domain(node)));
        }
        return likeness;
    }
}
