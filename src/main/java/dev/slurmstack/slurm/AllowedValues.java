package dev.slurmstack.slurm;

import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.TextFiles;
import dev.slurmstack.data.Words;
import dev.slurmstack.slurm.SlurmKeys.Fault;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The values that each setting takes. On any other slurmctld exits, or slurmd does, or every job fails. */
public final class AllowedValues {
    private record Row(String scope, String key, String kind, List<String> cells) {
        List<String> words() {
            return List.of(cells.get(0).split(" "));
        }
    }

    private static final List<Row> ROWS = TextFiles.resource(AllowedValues.class, "values.tsv")
            .lines()
            .filter(line -> !line.startsWith("#"))
            .map(line -> List.of(line.split("\t")))
            .flatMap(cells -> Stream.of(cells.get(1).split(" "))
                    .map(key -> new Row(cells.get(0), key, cells.get(2), cells.subList(3, cells.size()))))
            .toList();

    private static final Pattern VARIABLE = Pattern.compile("[$<{]");

    private AllowedValues() {}

    public static Stream<Fault> ofCluster(Settings settings, SlurmBuild build) {
        return faults("slurm.conf", settings, build);
    }

    public static Stream<Fault> ofCgroups(Settings settings, SlurmBuild build) {
        return faults("cgroup.conf", settings, build);
    }

    public static Stream<Fault> ofPartition(Settings settings, SlurmBuild build) {
        return faults("PartitionName", settings, build);
    }

    private static Stream<Fault> faults(String scope, Settings settings, SlurmBuild build) {
        return ROWS.stream()
                .filter(row -> row.scope().equals(scope))
                .flatMap(row -> settings.get(row.key()).filter(value -> !isFilledInLater(value, build)).stream()
                        .flatMap(value -> faults(row, value, build))
                        .map(fault -> new Fault(
                                row.key() + fault.message(),
                                fault.certain() && SlurmKeys.NEWEST.has(build.version()))));
    }

    private static boolean isFilledInLater(String value, SlurmBuild build) {
        return (build.stock() ? VARIABLE : SlurmKeys.PLACEHOLDER).matcher(value).find();
    }

    private static Stream<Fault> faults(Row row, String value, SlurmBuild build) {
        Stream<String> items = Stream.of(value.split(",")).filter(item -> !item.isEmpty());
        return switch (row.kind()) {
            case "one" -> word(value, row.words(), true).stream();
            case "some" -> items.flatMap(item -> word(item, row.words(), build.isNewest()).stream());
            case "lax" ->
                items.flatMap(item -> word(item, row.words(), false).stream())
                        .map(fault -> new Fault(fault.message(), false));
            case "plugin" -> plugin(value, row.words(), build).stream();
            case "plugins" -> items.flatMap(item -> plugin(item, row.words(), build).stream());
            case "time" ->
                unless(SlurmTime.minutes(value).isPresent(), value, "a time such as 30, 12:00:00 or 7-0, with no unit");
            case "form" ->
                unless(value.matches(row.cells().get(0)), value, row.cells().get(1));
            case "range" ->
                range(
                        value,
                        Long.parseLong(row.words().get(0)),
                        Long.parseLong(row.words().get(1)));
            case "gone" -> gone(row, build);
            default -> throw new IllegalStateException("values.tsv has the unknown kind " + row.kind());
        };
    }

    private static Stream<Fault> unless(boolean sound, String value, String wanted) {
        return sound
                ? Stream.empty()
                : Stream.of(new Fault(" is " + Words.visible(value) + ", and takes " + wanted + ".", true));
    }

    private static Stream<Fault> range(String value, long least, long most) {
        long number = SlurmNumber.isUnlimited(value)
                ? SlurmKeys.MOST_IN_32_BITS
                : SlurmNumber.read(value).orElse(least);
        String wanted =
                most == SlurmKeys.MOST_IN_32_BITS ? "at least " + least : "a number from " + least + " to " + most;
        return unless(number >= least && number <= most, value, wanted);
    }

    private static Stream<Fault> gone(Row row, SlurmBuild build) {
        SlurmVersion last = SlurmVersion.in(row.cells().get(0)).orElseThrow();
        return last.has(build.version())
                ? Stream.empty()
                : Stream.of(new Fault(
                        " was removed after Slurm " + last + ". Use "
                                + row.cells().get(1) + ".",
                        build.named()));
    }

    /** @param complete whether the list is that of the Slurm that runs */
    private static Optional<Fault> word(String word, List<String> allowed, boolean complete) {
        return allowed.stream().anyMatch(word::equalsIgnoreCase)
                ? Optional.empty()
                : Optional.of(new Fault(
                        " has " + Words.visible(word) + ", which Slurm does not know there. "
                                + Suggest.sentence(word, allowed),
                        complete || isSlip(word, allowed)));
    }

    /** A plugin is a file, so its name counts letter for letter. An image of the user's own may have more of them. */
    private static Optional<Fault> plugin(String given, List<String> row, SlurmBuild build) {
        String prefix = row.get(0).replace("?", "");
        String full = row.get(0).endsWith("?") && !given.startsWith(prefix) ? prefix + given : given;
        List<String> all = row.stream().skip(1).map(name -> prefix + name).toList();
        List<String> present = all.stream().filter(name -> !name.contains("@")).toList();
        if (present.contains(full) || meansNone(given, prefix, present)) {
            return Optional.empty();
        }
        Optional<SlurmVersion> last = all.stream()
                .filter(name -> name.startsWith(full + "@"))
                .flatMap(name -> SlurmVersion.in(name).stream())
                .findFirst();
        String named = " names the plugin " + Words.visible(given);
        String advice = Suggest.sentence(full, present);
        if (last.isPresent()) {
            return last.filter(series -> !series.has(build.version()))
                    .map(series -> new Fault(
                            named + ", which was removed after Slurm " + series + ". " + advice, build.named()));
        }
        return Optional.of(new Fault(
                named + ", which Slurm does not have. " + advice,
                build.stock() && build.isNewest() || isSlip(full, present) || present.contains(prefix + given)));
    }

    /** Slurm looks for the word anywhere, save in PreemptType. */
    private static boolean meansNone(String given, String prefix, List<String> present) {
        return given.matches("(?i).*none.*") && present.contains(prefix + "none") && !prefix.equals("preempt/");
    }

    private static boolean isSlip(String given, List<String> names) {
        return names.stream().anyMatch(name -> Suggest.isSlip(given, name));
    }
}
