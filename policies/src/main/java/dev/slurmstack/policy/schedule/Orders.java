package dev.slurmstack.policy.schedule;

import dev.slurmstack.data.Words;
import dev.slurmstack.kube.Resources;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds pods that fit only if they come early enough. It plays the scheduler against each one, with other pods placed
 * where they hurt most, and reports only an order that it has really played through.
 */
final class Orders {
    private static final int MOST_STARTS = 50;

    private final Board board;
    private final Capacity capacity;
    private final Rivals lasting;

    /** Where the play in hand must stop. */
    private long lastStep;

    private Orders(Board board, Rivals lasting) {
        this.board = board;
        this.lasting = lasting;
        capacity = new Capacity(board);
    }

    /** Each unit gets a play of its own while the allowance lasts. The rest share theirs. */
    static List<Trouble> of(Board board, Rivals lasting, List<Unit> units) {
        var orders = new Orders(board, lasting);
        Map<Unit, Optional<String>> verdicts = new HashMap<>();
        orders.playAttracted(
                units.stream().filter(unit -> !unit.needs.isEmpty()).toList(), verdicts);
        List<Unit> shared = orders.playAlone(
                units.stream().filter(unit -> unit.needs.isEmpty()).toList(), verdicts);
        var crowding = new Crowding(board, lasting, shared);
        shared.stream().filter(crowding::played).forEach(unit -> verdicts.put(unit, crowding.cause(unit)));
        List<Trouble> troubles = new ArrayList<>();
        for (Unit unit : units) {
            if (verdicts.containsKey(unit)) {
                verdicts.get(unit)
                        .ifPresent(cause -> troubles.add(new Trouble(unit.workload, Trouble.Kind.ORDER, cause)));
            } else {
                troubles.add(new Trouble(
                        unit.workload,
                        Trouble.Kind.UNDECIDED,
                        "Its pods fit, but the cluster is too large to tell whether they do in every order."));
            }
        }
        return troubles;
    }

    /** These cannot share a play, so they share the allowance: each tries as many starts as its part of it buys. */
    private void playAttracted(List<Unit> units, Map<Unit, Optional<String>> verdicts) {
        long end = board.steps() + 4 * board.allowance();
        for (int done = 0; done < units.size() && board.steps() <= end; done++) {
            lastStep = board.steps() + (end - board.steps()) / (units.size() - done) / 2;
            verdicts.put(units.get(done), play(units.get(done)));
        }
    }

    /** Returns the units that it did not play to the end. */
    private List<Unit> playAlone(List<Unit> units, Map<Unit, Optional<String>> verdicts) {
        lastStep = board.steps() + board.allowance();
        List<Unit> unfinished = new ArrayList<>();
        for (Unit unit : units) {
            Optional<String> cause = board.steps() > lastStep ? Optional.empty() : play(unit);
            if (cause.isEmpty() && board.steps() > lastStep) {
                unfinished.add(unit);
            } else {
                verdicts.put(unit, cause);
            }
        }
        return unfinished;
    }

    private Optional<String> play(Unit unit) {
        int pods = lasting.podsOf(unit);
        int mark = board.mark();
        try {
            return (unit.needs.isEmpty() ? crowdOut(unit, pods) : misplaceGroup(unit, pods))
                    .or(() -> shuffled(unit, pods, mark));
        } finally {
            board.rollBack(mark);
        }
    }

    private Optional<String> shuffled(Unit unit, int pods, int mark) {
        board.rollBack(mark);
        // A pod that waits for this one cannot come before it.
        List<Unit> rivals = unit.isOrderSensitive() && Shuffles.canPlay(unit)
                ? rivalsOf(unit)
                        .filter(rival -> rival.needs.stream().noneMatch(unit.feeds::contains))
                        .toList()
                : List.of();
        boolean lacksCompany = unit.needs.stream()
                .flatMap(tally -> tally.members().stream())
                .anyMatch(member -> member != unit && !member.isFixed() && !rivals.contains(member));
        return Optional.of(rivals)
                .filter(first -> !lacksCompany && new Shuffles(board).strand(unit, pods, first))
                .map(first -> "If pods of "
                        + Words.some(first.stream()
                                .map(rival -> rival.workload.ref())
                                .sorted()
                                .toList()) + " are placed first, its "
                        + unit.watched().findFirst().orElseThrow() + " may leave it no node.");
    }

    /** The lasting pods that may take its room, or that it watches. It evicts those of a lower priority. */
    private Stream<Unit> rivalsOf(Unit unit) {
        // To be avoided on one node, as over a host port, a pod must share that node anyway.
        Stream<Tally> reachingFurther =
                unit.watched().filter(tally -> !tally.hasNodeDomains() || !unit.avoids.contains(tally));
        return Stream.concat(
                        lasting.meeting(unit.feasible).stream().flatMap(group -> group.units.stream()),
                        reachingFurther
                                .flatMap(tally -> tally.members().stream())
                                .filter(lasting::contains))
                .filter(other -> other != unit && other.workload.priority() >= unit.workload.priority())
                .distinct();
    }

    private Optional<String> crowdOut(Unit unit, int pods) {
        Map<Unit, Integer> left = new LinkedHashMap<>();
        rivalsOf(unit)
                .sorted(Comparator.comparingLong(other -> other.requests.get(Resources.CPU)))
                .forEach(other -> left.put(other, other.replicas));
        board.spend(16L * left.size());
        if (left.isEmpty()
                || !unit.isTied()
                        && left.values().stream().mapToLong(Integer::longValue).sum() + pods
                                <= unit.feasible.cardinality()) {
            return Optional.empty();
        }
        int mark = board.mark();
        // Those with few nodes to choose from are spent first, where they can be.
        List<Unit> rivals = left.keySet().stream()
                .sorted(Comparator.comparingInt(other -> other.feasible.cardinality()))
                .toList();
        unit.feasible.stream()
                .boxed()
                .sorted(Comparator.comparingInt(node -> board.room(unit, node)))
                .takeWhile(node -> board.steps() <= lastStep)
                .forEach(node -> {
                    boolean spoilt = true;
                    while (spoilt && board.steps() <= lastStep && capacity.onNode(unit, node) > 0) {
                        spoilt = spoil(unit, node, rivals, left);
                    }
                });
        List<String> first = board.placedSince(mark);
        int placed = board.fill(unit, pods, unit.feasible);
        return placed == pods || first.isEmpty()
                ? Optional.empty()
                : Optional.of(crowdedOut(first, pods - placed, pods));
    }

    static String crowdedOut(List<String> first, int unplaced, int pods) {
        return "If pods of " + Words.some(first) + " are placed first, " + unplaced + " of its "
                + Words.count(pods, "pod") + " may find no room.";
    }

    /** Takes room for a pod of the unit from the node: with one rival if that will do, or else with several. */
    private boolean spoil(Unit unit, int node, List<Unit> rivals, Map<Unit, Integer> left) {
        int before = capacity.onNode(unit, node);
        int mark = board.mark();
        for (int each : List.of(1, Integer.MAX_VALUE)) {
            board.spend(rivals.size());
            for (Unit rival : rivals) {
                for (int count = 0; count < Math.min(each, left.get(rival)) && placeNear(rival, unit, node); count++) {
                    if (capacity.onNode(unit, node) < before) {
                        board.since(mark).forEach(move -> left.merge(move.unit(), -1, Integer::sum));
                        return true;
                    }
                }
                board.rollBack(each == 1 ? mark : board.mark());
            }
        }
        board.rollBack(mark);
        return false;
    }

    /** On the node, or elsewhere in a wider domain that the unit would then have to avoid. */
    private boolean placeNear(Unit rival, Unit unit, int node) {
        if (tryPlacing(rival, node)) {
            return true;
        }
        for (Tally tally : unit.avoids) {
            if (!tally.hasNodeDomains() && rival.feeds.contains(tally)) {
                board.spend(rival.feasible.cardinality());
                if (rival.feasible.stream()
                        .anyMatch(other -> tally.domain(other) == tally.domain(node) && tryPlacing(rival, other))) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean tryPlacing(Unit unit, int node) {
        boolean admitted = unit.feasible.get(node) && board.admits(unit, node);
        if (admitted) {
            board.place(unit, node);
        }
        return admitted;
    }

    /** The pods that it must be near, which may be its own, choose their place with no thought of it. */
    private Optional<String> misplaceGroup(Unit unit, int pods) {
        Tally tally = unit.needs.get(0);
        List<Unit> group = Stream.concat(
                        tally.members().stream().filter(member -> member != unit && lasting.contains(member)),
                        Stream.of(unit))
                .toList();
        Unit leader = group.get(0);
        Set<Integer> domains = new HashSet<>();
        int mark = board.mark();
        for (int start : leader.feasible.stream()
                .filter(node -> board.admits(leader, node) && domains.add(tally.domain(node)))
                .limit(MOST_STARTS)
                .toArray()) {
            board.place(leader, start);
            int missing = 0;
            for (Unit member : group) {
                int wanted = (member == unit ? pods : member.replicas) - (member == leader ? 1 : 0);
                missing = wanted - board.fill(member, wanted, member.feasible);
            }
            board.rollBack(mark);
            if (missing > 0) {
                return Optional.of("Because of its " + tally + ", its pods fit only if the first pod of "
                        + leader.workload.ref() + " lands in the right place.");
            } else if (board.steps() > lastStep) {
                return Optional.empty();
            }
        }
        return crowdOutBeside(group, unit, pods);
    }

    private Optional<String> crowdOutBeside(List<Unit> group, Unit unit, int pods) {
        return group.size() == 1 ? crowdOut(unit, pods) : Optional.empty();
    }
}
