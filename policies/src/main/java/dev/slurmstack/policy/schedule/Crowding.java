package dev.slurmstack.policy.schedule;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Plays one order against a whole batch, where there are too many units to play each. The other pods close node after
 * node with as little as will do, and then each unit of the batch tries what is left.
 */
final class Crowding {
    /** A node is given up once so many rivals in a row have refused it. */
    private static final int MOST_REFUSALS = 128;

    /** Pods with much the same nodes that are heaviest in the same resource, and so close a node soonest together. */
    private record Line(BitSet nodes, Deque<Waiting> smallestFirst) {}

    private static final class Waiting {
        private final Unit unit;
        private final double share;
        private int pods;

        Waiting(Unit unit, double share) {
            this.unit = unit;
            this.share = share;
            pods = unit.replicas;
        }
    }

    private final Board board;
    private final Rivals rivals;
    private final Map<Unit, String> causes = new HashMap<>();
    private final Set<Unit> played = new HashSet<>();

    /** Plays each batch, and then its halves, for as long as the allowance lasts. */
    Crowding(Board board, Rivals rivals, List<Unit> units) {
        this.board = board;
        this.rivals = rivals;
        long start = board.steps();
        // A whole batch may be all the pods that there are, and then none would be left to play against it.
        Deque<Batch> batches = new ArrayDeque<>();
        Batch.group(units).forEach(batch -> batches.addAll(batch.halves(board)));
        while (!batches.isEmpty()) {
            Batch batch = batches.remove();
            // A first play gives a verdict, and later ones only sharpen it.
            if (board.steps() - start > (played(batch.units().get(0)) ? 1 : 4) * board.allowance()) {
                continue;
            }
            play(batch);
            played.addAll(batch.units());
            List<Unit> rest = batch.units().stream()
                    .filter(unit -> !causes.containsKey(unit))
                    .toList();
            if (batch.units().size() > 1 && !rest.isEmpty()) {
                batches.addAll(Batch.of(rest).halves(board));
            }
        }
    }

    /** Whether some order was tried against the unit. */
    boolean played(Unit unit) {
        return played.contains(unit);
    }

    /** The order that left some of its pods without a node. */
    Optional<String> cause(Unit unit) {
        return Optional.ofNullable(causes.get(unit));
    }

    private void play(Batch batch) {
        int start = board.mark();
        BitSet open = batch.allNodes();
        List<Line> lines = lines(batch, open);
        for (int node : inOrderOfAttack(batch, open)) {
            open.set(node, !close(node, batch.least(), lines));
        }
        int crowded = board.mark();
        List<String> first = List.of();
        for (Unit unit : batch.units()) {
            var left = (BitSet) open.clone();
            left.and(unit.feasible);
            int pods = rivals.podsOf(unit);
            int placed = board.fill(unit, pods, left);
            board.rollBack(crowded);
            if (placed < pods && crowded > start && isPastHelp(unit)) {
                first = first.isEmpty() ? board.placedSince(start) : first;
                causes.put(unit, Orders.crowdedOut(first, pods - placed, pods));
            }
        }
        board.rollBack(start);
    }

    /** A later pod that its spread counts could even out the domains, and let it in after all. */
    private static boolean isPastHelp(Unit unit) {
        return unit.spreads.stream().allMatch(spread -> spread.tally().countsOnly(unit));
    }

    /** One closed zone strands a pod that is tied to zones. Otherwise nodes are mixed, so that spread rivals can land. */
    private List<Integer> inOrderOfAttack(Batch batch, BitSet nodes) {
        List<Integer> order = nodes.stream().boxed().collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(order, new Random(0));
        batch.units().stream()
                .flatMap(Unit::watched)
                .filter(tally -> !tally.hasNodeDomains())
                .findFirst()
                .ifPresent(tally -> order.sort(Comparator.comparingInt(tally::domain)));
        board.spend(4L * order.size());
        return order;
    }

    /** Those with few nodes to choose from are spent first. */
    private List<Line> lines(Batch batch, BitSet nodes) {
        Set<Unit> held = new HashSet<>(batch.units());
        List<Rivals.Group> groups = new ArrayList<>(rivals.meeting(nodes));
        groups.sort(Comparator.comparingInt(group -> group.size));
        List<Line> lines = new ArrayList<>();
        for (Rivals.Group group : groups) {
            int node = group.nodes.nextSetBit(0);
            Map<Integer, List<Waiting>> byResource = new TreeMap<>();
            for (Unit unit : group.units) {
                if (!held.contains(unit) && unit.workload.priority() >= batch.priority()) {
                    byResource
                            .computeIfAbsent(board.heaviest(unit, node), resource -> new ArrayList<>())
                            .add(new Waiting(unit, board.share(unit, node)));
                }
            }
            for (List<Waiting> alike : byResource.values()) {
                alike.sort(Comparator.comparingDouble(waiting -> waiting.share));
                lines.add(new Line(group.nodes, new LinkedList<>(alike)));
            }
            board.spend(8L * group.units.size());
        }
        return lines;
    }

    /** Large pods do most of it, and small ones finish, so that little is wasted. */
    private boolean close(int node, long[] request, List<Line> lines) {
        for (Iterator<Line> each = lines.iterator(); each.hasNext() && board.hasRoom(request, node); ) {
            Line line = each.next();
            if (line.nodes().get(node)) {
                pour(line.smallestFirst().descendingIterator(), node, request, true);
                pour(line.smallestFirst().iterator(), node, request, false);
                if (line.smallestFirst().isEmpty()) {
                    each.remove();
                }
            }
        }
        return !board.hasRoom(request, node);
    }

    private void pour(Iterator<Waiting> line, int node, long[] request, boolean stopShort) {
        for (int refusals = 0; refusals < MOST_REFUSALS && line.hasNext() && board.hasRoom(request, node); refusals++) {
            Waiting next = line.next();
            while (next.pods > 0
                    && board.hasRoom(request, node)
                    && next.unit.feasible.get(node)
                    && board.admits(next.unit, node)) {
                board.place(next.unit, node);
                if (stopShort && !board.hasRoom(request, node)) {
                    board.rollBack(board.mark() - 1);
                    return;
                }
                next.pods--;
                refusals = 0;
            }
            if (next.pods == 0) {
                line.remove();
            }
        }
    }
}
