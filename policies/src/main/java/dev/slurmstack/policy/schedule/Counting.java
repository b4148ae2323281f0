package dev.slurmstack.policy.schedule;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;

/**
 * Proves that a unit fits in every order, without playing any: more of its nodes must keep room for a pod ({@link
 * Headroom}) than its ties can bar ({@link Bars}). It evicts pods of a lower priority, so those take no room from it.
 */
final class Counting {
    private static final int MOST_DOMAINS = 16;
    private static final int MOST_POOLS_LEFT_OUT = 4;
    private static final int FEW_UNITS = 8;

    private final Board board;
    private final Rivals rivals;
    private final Map<Unit, List<Bars.Bar>> bars = new HashMap<>();

    private Counting(Board board, Rivals rivals) {
        this.board = board;
        this.rivals = rivals;
    }

    /** Those of the units whose next pod has a node, whichever of the rivals' pods are placed, and wherever. */
    static Set<Unit> safe(Board board, Rivals rivals, List<Unit> units) {
        var counting = new Counting(board, rivals);
        var bars = new Bars(rivals);
        List<Unit> countable = units.stream().filter(Counting::isCountable).toList();
        countable.forEach(unit -> counting.bars.put(unit, bars.of(unit)));
        Set<Unit> safe = new HashSet<>();
        long lastStep = board.steps() + 4 * board.allowance();
        Deque<Batch> batches = new ArrayDeque<>(Batch.group(countable));
        while (!batches.isEmpty() && board.steps() <= lastStep) {
            Batch batch = batches.remove();
            safe.addAll(counting.proved(batch, batch.commonNodes(), batch.most()));
            List<Unit> rest =
                    batch.units().stream().filter(unit -> !safe.contains(unit)).toList();
            if (batch.units().size() > 1 && !rest.isEmpty() && counting.isWorthHalving(Batch.of(rest))) {
                batches.addAll(Batch.of(rest).halves(board));
            }
        }
        return safe;
    }

    /** Affinity confines a pod to where others happen to land, which no count tells. */
    private static boolean isCountable(Unit unit) {
        return unit.needs.isEmpty() && unit.spreads.stream().allMatch(spread -> spread.maxSkew() > 0);
    }

    private boolean isWorthHalving(Batch batch) {
        return batch.units().size() <= FEW_UNITS
                || !proved(batch, batch.allNodes(), batch.least()).isEmpty();
    }

    private List<Unit> proved(Batch batch, BitSet nodes, long[] request) {
        long mostBarred = batch.units().stream().mapToLong(this::barred).max().orElseThrow();
        int open = leastOpen(batch, nodes, request, rival -> rival.replicas, mostBarred);
        Map<int[], int[]> openByDomain = new IdentityHashMap<>(2);
        List<Unit> proved = new ArrayList<>();
        for (Unit unit : batch.units()) {
            long barred = barred(unit);
            boolean safe = open > barred;
            for (Bars.Bar bar : bars.get(unit)) {
                // Or enough domains each keep a node from all the other bars, and this bar cannot take them all.
                safe = safe
                        || countAbove(
                                        barred - bar.nodes(),
                                        openByDomain.computeIfAbsent(
                                                bar.tally().domains(),
                                                key -> leastOpenByDomain(batch, nodes, request, bar.tally())))
                                >= bar.enoughDomains();
            }
            if (safe) {
                proved.add(unit);
            }
        }
        return proved;
    }

    private long barred(Unit unit) {
        long nodes = 0;
        for (Bars.Bar bar : bars.get(unit)) {
            nodes += bar.nodes();
        }
        return nodes;
    }

    private static int countAbove(long floor, int[] values) {
        int count = 0;
        for (int value : values) {
            count += value > floor ? 1 : 0;
        }
        return count;
    }

    /** Nothing where the domains are too many to count each. */
    private int[] leastOpenByDomain(Batch batch, BitSet nodes, long[] request, Tally tally) {
        Map<Integer, BitSet> domains = new HashMap<>();
        for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
            if (tally.domain(node) != NodeIndex.NO_DOMAIN) {
                domains.computeIfAbsent(tally.domain(node), key -> new BitSet()).set(node);
            }
            if (domains.size() > MOST_DOMAINS) {
                return new int[0];
            }
        }
        return domains.values().stream()
                .mapToInt(domain -> leastOpen(batch, domain, request, rival -> Bars.mostInOneDomain(rival, tally), 0))
                .toArray();
    }

    /**
     * Pods that reach only some of the nodes cannot close the others. So until more than {@code enough} are open, the
     * most crowded pool is given up as closed, and the count is made again without its pods.
     */
    private int leastOpen(Batch batch, BitSet nodes, long[] request, ToIntFunction<Unit> landing, long enough) {
        var left = (BitSet) nodes.clone();
        int open = 0;
        for (int round = 0; round <= MOST_POOLS_LEFT_OUT; round++) {
            List<Rivals.Group> groups = rivals.meeting(left);
            open = Math.max(open, Headroom.leastOpen(board, left, request, loads(batch, groups, landing)));
            if (open > enough || !leaveOutMostCrowded(left, groups)) {
                break;
            }
        }
        return open;
    }

    private static List<Headroom.Load> loads(Batch batch, List<Rivals.Group> groups, ToIntFunction<Unit> landing) {
        List<Headroom.Load> loads = new ArrayList<>();
        int priority = batch.priority();
        for (Rivals.Group group : groups) {
            for (Unit rival : group.units) {
                boolean isSeeker = batch.units().size() == 1 && batch.units().get(0) == rival;
                int pods = Math.min(landing.applyAsInt(rival), rival.replicas - (isSeeker ? 1 : 0));
                if (pods > 0 && rival.workload.priority() >= priority) {
                    loads.add(new Headroom.Load(rival, pods));
                }
            }
        }
        return loads;
    }

    /** False if every group reaches all the nodes. */
    private boolean leaveOutMostCrowded(BitSet nodes, List<Rivals.Group> groups) {
        int size = nodes.cardinality();
        var crowded = new BitSet();
        double most = 0;
        for (Rivals.Group group : groups) {
            var shared = (BitSet) nodes.clone();
            shared.and(group.nodes);
            double pods = 0;
            for (Unit unit : group.units) {
                pods += unit.replicas * board.share(unit, shared.nextSetBit(0));
            }
            int count = shared.cardinality();
            if (count < size && pods / count > most) {
                most = pods / count;
                crowded = shared;
            }
        }
        board.spend(groups.size() * (1L + nodes.length() / 256));
        nodes.andNot(crowded);
        return !crowded.isEmpty();
    }
}
