package dev.slurmstack.diff;

import dev.slurmstack.data.Words;
import dev.slurmstack.eks.Prices;
import dev.slurmstack.plan.EksPlan;
import dev.slurmstack.plan.Pool;
import dev.slurmstack.spec.CapacitySpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * The hardware of two versions of a stack, and its cost.
 *
 * @param notes what the prices are, and what they leave out
 */
record Bill(List<Pair<Group>> groups, List<String> notes) {
    static Bill of(Optional<Side> before, Optional<Side> after) {
        List<Pair<Group>> groups = Pair.of(Group.of(before), Group.of(after)).toList();
        List<Side> sides = Stream.of(before, after).flatMap(Optional::stream).toList();
        List<String> notes = new ArrayList<>(List.of("Prices are for on-demand instances in " + Prices.REGION + " on "
                + Prices.DATE + ", as listed by " + Prices.SOURCE + ". A month is " + Money.HOURS_A_MONTH
                + " hours. Disks, file systems, databases, traffic and the control plane are left out."));
        sides.stream()
                .flatMap(side -> side.plan().eks().stream())
                .map(EksPlan::region)
                .distinct()
                .filter(region -> !region.equals(Prices.REGION))
                .forEach(region -> notes.add("This stack is in " + region + ", where prices differ."));
        note(notes, sides, CapacitySpec::spot, "Spot instances usually cost less than is shown: ");
        note(
                notes,
                sides,
                capacity -> capacity.block().isPresent(),
                "A Capacity Block is paid for in advance, at its own price, so a smaller pool shows no saving: ");
        note(
                notes,
                sides,
                capacity -> capacity.reservation().isPresent(),
                "A reservation is billed whole, so a smaller pool shows no saving: ");
        List<String> unpriced = groups.stream()
                .filter(pair -> Stream.of(pair.before(), pair.after())
                        .anyMatch(group -> capacity(group).cost().equals(Money.UNKNOWN)))
                .map(Pair::name)
                .toList();
        if (!unpriced.isEmpty()) {
            notes.add("No price is known for " + Words.some(unpriced) + ".");
        }
        return new Bill(groups, notes);
    }

    private static void note(List<String> notes, List<Side> sides, Predicate<CapacitySpec> applies, String text) {
        List<String> pools = sides.stream()
                .flatMap(side -> side.plan().pools().stream())
                .filter(pool -> applies.test(pool.spec().capacity()))
                .map(Pool::name)
                .distinct()
                .toList();
        if (!pools.isEmpty()) {
            notes.add(text + Words.some(pools) + ".");
        }
    }

    static Hardware capacity(Optional<Group> group) {
        return group.map(Group::capacity).orElse(Hardware.NONE);
    }

    /** Which end of each pool's range a figure is for. */
    enum End {
        LEAST,
        MOST;

        Hardware of(Optional<Group> group) {
            return group.map(this == MOST ? Group::capacity : Group::least).orElse(Hardware.NONE);
        }

        /** What has been paid for costs the same when the pool shrinks or goes. */
        Hardware after(Pair<Group> pair) {
            boolean stillPaid = pair.before()
                    .flatMap(Group::prepaid)
                    .filter(paid -> pair.after()
                            .map(next -> next.prepaid().equals(Optional.of(paid)))
                            .orElse(true))
                    .isPresent();
            return stillPaid ? of(pair.after()).costingAtLeast(of(pair.before())) : of(pair.after());
        }
    }

    Hardware before(End end) {
        return groups.stream().map(pair -> end.of(pair.before())).reduce(Hardware.NONE, Hardware::plus);
    }

    Hardware after(End end) {
        return groups.stream().map(end::after).reduce(Hardware.NONE, Hardware::plus);
    }

    /** A pool with no price that stays as it is does not hide what the others add. */
    Hardware change(End end) {
        Hardware change = groups.stream()
                .filter(Pair::differs)
                .map(pair -> end.after(pair).plus(end.of(pair.before()).times(-1)))
                .reduce(Hardware.NONE, Hardware::plus);
        // A zero beside two unknowns would read as a price.
        return change.equals(Hardware.NONE) ? after(end).plus(before(end).times(-1)) : change;
    }

    /** Of the change, over so many hours. */
    String changeInCost(int hours) {
        return range(this::change, change -> change.cost().signedText(hours));
    }

    private static String range(Function<End, Hardware> total, Function<Hardware, String> figure) {
        return Group.range(total.apply(End.LEAST), total.apply(End.MOST), figure);
    }

    /** With a heading row. */
    List<List<String>> totalsTable() {
        return List.of(
                List.of("", "Before", "After", "Change"),
                counts("Nodes", Hardware::nodes),
                counts("Accelerators", Hardware::accelerators),
                counts("vCPUs", Hardware::vcpus),
                costs("Cost per hour", 1),
                costs("Cost per month", Money.HOURS_A_MONTH));
    }

    private List<String> counts(String title, ToLongFunction<Hardware> count) {
        Function<Hardware, String> figure = total -> number(count.applyAsLong(total));
        return List.of(
                title,
                range(this::before, figure),
                range(this::after, figure),
                range(this::change, change -> (count.applyAsLong(change) > 0 ? "+" : "") + figure.apply(change)));
    }

    private List<String> costs(String title, int hours) {
        return List.of(
                title,
                range(this::before, total -> total.cost().text(hours)),
                range(this::after, total -> total.cost().text(hours)),
                changeInCost(hours));
    }

    /** With a heading row. Those that change come first. */
    List<List<String>> groupsTable() {
        return Stream.concat(
                        Stream.of(List.of("Pool", "Type", "Nodes", "Cost per hour")),
                        groups.stream()
                                .sorted(Comparator.comparing(pair -> !pair.differs()))
                                .map(pair -> List.of(
                                        pair.name(),
                                        both(pair, Group::type),
                                        both(pair, group -> group.range(some -> number(some.nodes()))),
                                        both(
                                                pair,
                                                group -> group.range(
                                                        some -> some.cost().text(1))))))
                .toList();
    }

    /** One value, or two where it changes. */
    static String both(Pair<Group> pair, Function<Group, String> value) {
        String before = pair.before().map(value).orElse("none");
        String after = pair.after().map(value).orElse("none");
        return before.equals(after) ? after : Change.fromTo(before, after);
    }

    static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }
}
