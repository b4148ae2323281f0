package dev.slurmstack.policy.schedule;

import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.model.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The nodes with the pods that have been placed so far. Every placement can be taken back. */
final class Board {
    record Move(Unit unit, int node) {}

    private final List<String> resources;
    private final long[][] free;
    private final List<Move> trail = new ArrayList<>();
    private final Map<BitSet, Integer> lastUsed = new IdentityHashMap<>();
    private long steps;

    Board(List<Node> nodes, List<Unit> units) {
        resources = units.stream()
                .flatMap(unit -> unit.requests.amounts().keySet().stream())
                .distinct()
                .sorted()
                .toList();
        // A kubelet always reports a pod count, so a Node without one was written by hand, and is given none to meet.
        free = nodes.stream()
                .map(node -> resources.stream()
                        .mapToLong(name -> node.allocatable()
                                .amounts()
                                .getOrDefault(name, name.equals(Resources.PODS) ? Integer.MAX_VALUE : 0L))
                        .toArray())
                .toArray(long[][]::new);
        units.forEach(unit ->
                unit.amounts = resources.stream().mapToLong(unit.requests::get).toArray());
    }

    List<String> resources() {
        return resources;
    }

    long[] free(int node) {
        return free[node];
    }

    /** How much has been asked of the board. Searches stop by this, and not by the clock, so verdicts repeat. */
    long steps() {
        return steps;
    }

    void spend(long more) {
        steps += more;
    }

    /** How many of the unit's pods the node's resources would take. */
    int room(Unit unit, int node) {
        steps++;
        long pods = Integer.MAX_VALUE;
        for (int resource = 0; resource < unit.amounts.length && pods > 0; resource++) {
            if (unit.amounts[resource] > 0) {
                pods = Math.min(pods, Math.max(0, free[node][resource]) / unit.amounts[resource]);
            }
        }
        return (int) pods;
    }

    /** The tally that keeps the unit off the node whatever comes later. */
    Optional<Tally> barrier(Unit unit, int node) {
        for (Tally avoided : unit.avoids) {
            if (avoided.at(node) > 0) {
                return Optional.of(avoided);
            }
        }
        return !unit.isOrderSensitive()
                ? Optional.empty()
                : Stream.concat(unit.needs.stream(), unit.spreads.stream().map(Unit.Spread::tally))
                        .filter(tally -> tally.domain(node) == NodeIndex.NO_DOMAIN)
                        .findFirst();
    }

    boolean admits(Unit unit, int node) {
        return room(unit, node) > 0
                && barrier(unit, node).isEmpty()
                && (!unit.isOrderSensitive() || isAttracted(unit, node) && staysSpread(unit, node));
    }

    /** The first of a group that wants to be together may go anywhere. */
    private static boolean isAttracted(Unit unit, int node) {
        return unit.needs.stream().allMatch(tally -> tally.at(node) > 0)
                || unit.needs.stream().allMatch(tally -> tally.isEmpty() && unit.feeds.contains(tally));
    }

    private static boolean staysSpread(Unit unit, int node) {
        return unit.spreads.stream()
                .allMatch(spread -> spread.tally().at(node)
                                + (unit.feeds.contains(spread.tally()) ? 1 : 0)
                                - spread.tally().least(spread.domains())
                        <= spread.maxSkew());
    }

    void place(Unit unit, int node) {
        trail.add(new Move(unit, node));
        change(unit, node, 1);
    }

    /** Places up to so many pods, each on the next node that takes it, and says how many found one. */
    int fill(Unit unit, int pods, BitSet among) {
        int placed = 0;
        while (placed < pods) {
            int start = lastUsed.getOrDefault(among, 0);
            int node = firstAdmitting(unit, among, start, Integer.MAX_VALUE);
            node = node >= 0 ? node : firstAdmitting(unit, among, 0, start);
            if (node < 0) {
                break;
            }
            place(unit, node);
            lastUsed.put(among, node);
            placed++;
        }
        return placed;
    }

    private int firstAdmitting(Unit unit, BitSet among, int from, int to) {
        for (int node = among.nextSetBit(from); node >= 0 && node < to; node = among.nextSetBit(node + 1)) {
            if (admits(unit, node)) {
                return node;
            }
        }
        return -1;
    }

    int mark() {
        return trail.size();
    }

    List<Move> since(int mark) {
        return List.copyOf(trail.subList(mark, trail.size()));
    }

    void rollBack(int mark) {
        while (trail.size() > mark) {
            Move move = trail.remove(trail.size() - 1);
            change(move.unit(), move.node(), -1);
        }
    }

    private void change(Unit unit, int node, int pods) {
        for (int resource = 0; resource < unit.amounts.length; resource++) {
            free[node][resource] -= pods * unit.amounts[resource];
        }
        for (Tally tally : unit.feeds) {
            tally.add(node, pods);
        }
    }
}
