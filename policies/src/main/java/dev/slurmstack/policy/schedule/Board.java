package dev.slurmstack.policy.schedule;

import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.model.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** The nodes with the pods that have been placed so far. Every placement can be taken back. */
final class Board {
    record Move(Unit unit, int node) {}

    private static final long LEAST_ALLOWANCE = 2_000_000;
    private static final long STEPS_PER_OBJECT = 50;

    private final List<String> resources;
    private final long[][] free;
    private final List<Move> trail = new ArrayList<>();
    private final Map<BitSet, Integer> lastUsed = new IdentityHashMap<>();
    private final long allowance;
    private long steps;

    Board(List<Node> nodes, List<Unit> units) {
        SortedSet<String> names = new TreeSet<>();
        units.forEach(unit -> names.addAll(unit.requests.amounts().keySet()));
        resources = List.copyOf(names);
        // A kubelet always reports a pod count, so a Node without one was written by hand, and is given none to meet.
        free = nodes.stream()
                .map(node -> amounts(node.allocatable(), Integer.MAX_VALUE))
                .toArray(long[][]::new);
        units.forEach(unit -> unit.amounts = amounts(unit.requests, 0));
        long pods = units.stream()
                .mapToLong(unit -> Math.min(unit.replicas, nodes.size()))
                .sum();
        allowance = LEAST_ALLOWANCE + STEPS_PER_OBJECT * (nodes.size() + pods);
    }

    private long[] amounts(Resources given, long podsIfUnsaid) {
        long[] amounts = new long[resources.size()];
        for (int resource = 0; resource < amounts.length; resource++) {
            String name = resources.get(resource);
            amounts[resource] = given.amounts().getOrDefault(name, name.equals(Resources.PODS) ? podsIfUnsaid : 0);
        }
        return amounts;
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

    /** The steps that one kind of search may take. They grow with the input, and no faster. */
    long allowance() {
        return allowance;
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

    boolean hasRoom(long[] request, int node) {
        steps++;
        for (int resource = 0; resource < request.length; resource++) {
            if (request[resource] > 0 && request[resource] > free[node][resource]) {
                return false;
            }
        }
        return true;
    }

    /** The resource of which a pod takes the greatest share of what the node has free. */
    int heaviest(Unit unit, int node) {
        int heaviest = 0;
        for (int resource = 1; resource < unit.amounts.length; resource++) {
            heaviest = share(unit, node, resource) > share(unit, node, heaviest) ? resource : heaviest;
        }
        return heaviest;
    }

    double share(Unit unit, int node) {
        return share(unit, node, heaviest(unit, node));
    }

    private double share(Unit unit, int node, int resource) {
        return unit.amounts[resource] / (double) Math.max(1, free[node][resource]);
    }

    /** The tally that keeps the unit off the node whatever comes later. */
    Optional<Tally> barrier(Unit unit, int node) {
        for (Tally avoided : unit.avoids) {
            if (avoided.at(node) > 0) {
                return Optional.of(avoided);
            }
        }
        for (Tally needed : unit.needs) {
            if (needed.domain(node) == NodeIndex.NO_DOMAIN) {
                return Optional.of(needed);
            }
        }
        for (Unit.Spread spread : unit.spreads) {
            if (spread.tally().domain(node) == NodeIndex.NO_DOMAIN) {
                return Optional.of(spread.tally());
            }
        }
        return Optional.empty();
    }

    boolean admits(Unit unit, int node) {
        return hasRoom(unit.amounts, node)
                && (!unit.isTied()
                        || staysSpread(unit, node)
                                && isAttracted(unit, node)
                                && barrier(unit, node).isEmpty());
    }

    /** The first of a group that wants to be together may go anywhere. */
    private static boolean isAttracted(Unit unit, int node) {
        boolean hasCompany = true;
        boolean isFirst = true;
        for (Tally tally : unit.needs) {
            hasCompany &= tally.at(node) > 0;
            isFirst &= tally.isEmpty() && unit.feeds.contains(tally);
        }
        return hasCompany || isFirst;
    }

    private static boolean staysSpread(Unit unit, int node) {
        for (Unit.Spread spread : unit.spreads) {
            Tally tally = spread.tally();
            if (tally.at(node) + (unit.feeds.contains(tally) ? 1 : 0) - tally.least(spread.domains())
                    > spread.maxSkew()) {
                return false;
            }
        }
        return true;
    }

    void place(Unit unit, int node) {
        trail.add(new Move(unit, node));
        change(unit, node, 1);
    }

    /** Places up to so many pods, each on the next node that takes it, and says how many found one. */
    int fill(Unit unit, int pods, BitSet among) {
        return placeFromLastUsed(unit, pods, among, 0);
    }

    /** As {@link #fill}, but it moves on after each pod, as cards are dealt, so that every node gets a mix. */
    int deal(Unit unit, int pods, BitSet among) {
        return placeFromLastUsed(unit, pods, among, 1);
    }

    private int placeFromLastUsed(Unit unit, int pods, BitSet among, int stride) {
        int placed = 0;
        while (placed < pods) {
            int start = lastUsed.getOrDefault(among, 0);
            int node = firstAdmitting(unit, among, start, Integer.MAX_VALUE);
            node = node >= 0 ? node : firstAdmitting(unit, among, 0, start);
            if (node < 0) {
                break;
            }
            place(unit, node);
            lastUsed.put(among, node + stride);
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

    /** The workloads, in order of their names. */
    List<String> placedSince(int mark) {
        return trail.subList(mark, trail.size()).stream()
                .map(Move::unit)
                .distinct()
                .map(unit -> unit.workload.ref())
                .distinct()
                .sorted()
                .toList();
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
        steps += 1 + 4L * unit.feeds.size();
        for (Tally tally : unit.feeds) {
            tally.add(node, pods);
        }
    }
}
