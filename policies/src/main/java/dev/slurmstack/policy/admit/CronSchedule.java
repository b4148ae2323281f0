package dev.slurmstack.policy.admit;

import dev.slurmstack.data.Unknown;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The number of a schedule's fields, and the ranges of their numbers. */
final class CronSchedule {
    private record Column(String name, int least, int most) {}

    private static final List<Column> COLUMNS = List.of(
            new Column("minute", 0, 59),
            new Column("hour", 0, 23),
            new Column("day", 1, 31),
            new Column("month", 1, 12),
            new Column("weekday", 0, 6));

    /** A step, after a slash, may be of any size. */
    private static final Pattern NUMBER = Pattern.compile("(?<![/0-9])[0-9]{1,9}");

    private CronSchedule() {}

    static Optional<String> fault(String schedule) {
        String[] fields = schedule.strip().split("\\s+");
        if (schedule.isBlank() || fields[0].startsWith("@") || Unknown.in(schedule)) {
            return Optional.empty();
        }
        String its = "Its schedule is \"" + schedule + "\", and ";
        if (fields.length != COLUMNS.size()) {
            return Optional.of(its + "must have five fields.");
        }
        return IntStream.range(0, fields.length)
                .filter(at -> NUMBER.matcher(fields[at])
                        .results()
                        .mapToInt(number -> Integer.parseInt(number.group()))
                        .anyMatch(number -> number < COLUMNS.get(at).least || number > COLUMNS.get(at).most))
                .mapToObj(COLUMNS::get)
                .findFirst()
                .map(column ->
                        its + "its " + column.name + " must be from " + column.least + " to " + column.most + ".");
    }
}
