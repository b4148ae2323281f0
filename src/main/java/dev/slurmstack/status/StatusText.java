package dev.slurmstack.status;

import static java.util.stream.Collectors.joining;

import dev.slurmstack.data.Words;
import dev.slurmstack.eks.Prices;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A status for one screen of a terminal. */
record StatusText(Status status) {
    private static final int MOST_ITEMS = 6;
    private static final int LONGEST_LINE = 400;

    @Override
    public String toString() {
        return Stream.of(
                        pools(),
                        queue(),
                        ailments(),
                        cost(),
                        status.gaps.stream()
                                .map(gap -> line("Not read: " + gap))
                                .collect(joining()))
                .filter(block -> !block.isEmpty())
                .collect(joining("\n"));
    }

    private String pools() {
        return Words.table(Stream.concat(
                        Stream.of(List.of("POOL", "WANTED", "READY", "BUSY", "IDLE", "DRAINED")),
                        status.pools.stream()
                                .map(pool -> List.of(
                                        pool.name(),
                                        Long.toString(pool.wanted()),
                                        figure(pool.ready()),
                                        figure(pool.busy()),
                                        figure(pool.idle()),
                                        figure(pool.drained()))))
                .toList());
    }

    private static String figure(Optional<Long> count) {
        return count.map(Object::toString).orElse("?");
    }

    private String queue() {
        return line("Jobs: " + figure(status.jobs(false)) + " running, " + figure(status.jobs(true)) + " pending.")
                + few(
                        status.waiting(),
                        jobs -> line("  " + Words.count(jobs.count(), "job") + " in " + jobs.partition() + " ("
                                        + jobs.reason() + "). " + Waiting.of(jobs).meaning)
                                + next(Waiting.of(jobs).next(jobs)));
    }

    /** Those with one cause share a line. */
    private String ailments() {
        List<List<Ailment>> alike = List.copyOf(status.ailments.stream()
                .collect(Collectors.groupingBy(Ailment::cause, LinkedHashMap::new, Collectors.toList()))
                .values());
        return line(
                        alike.isEmpty()
                                ? "Unhealthy: nothing" + (status.gaps.isEmpty() ? "." : " that could be read.")
                                : "Unhealthy:")
                + few(
                        alike,
                        same -> line("  "
                                        + Words.some(same.stream()
                                                .map(Ailment::object)
                                                .toList()))
                                + line("    " + same.get(0).cause())
                                + next(same.get(0).next()));
    }

    private String cost() {
        return line(status.cost
                .map(cost -> "Cost: " + dollars(cost.perHour()) + " an hour"
                        + cost.idle()
                                .map(idle -> ", of which " + dollars(idle) + " (" + figure(cost.idlePercent())
                                        + "%) is for workers with no job")
                                .orElse("")
                        + ". Prices are on-demand in " + Prices.REGION + " on " + Prices.DATE + ".")
                .orElse("Cost: unknown. It needs the Nodes of an EKS stack, and a price for each type."));
    }

    private static String dollars(BigDecimal amount) {
        return String.format(Locale.ROOT, "$%,.2f", amount);
    }

    private static <T> String few(List<T> items, Function<T, String> text) {
        return items.stream().limit(MOST_ITEMS).map(text).collect(joining())
                + (items.size() > MOST_ITEMS
                        ? line("  And " + (items.size() - MOST_ITEMS) + " more. --format json lists them all.")
                        : "");
    }

    private static String next(String command) {
        return line("    Next: " + command);
    }

    /** Reasons and logs are other people's text, and must not drive the terminal. */
    private static String line(String text) {
        return Words.oneLine(text.length() > LONGEST_LINE ? text.substring(0, LONGEST_LINE) + "…" : text)
                        .stripTrailing()
                + "\n";
    }
}
