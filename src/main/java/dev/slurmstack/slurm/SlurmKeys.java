package dev.slurmstack.slurm;

import dev.slurmstack.data.Suggest;
import dev.slurmstack.data.TextFiles;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The keys of Slurm's files. A daemon exits on one that it does not know, and on a value of the wrong type. */
public final class SlurmKeys {
    /** The newest series whose keys we know. */
    public static final SlurmVersion NEWEST = new SlurmVersion(26, 5);

    public static final String NODE = "NodeName";

    /** Lines that start so have keys of their own. We have no table for the last three. */
    private static final List<String> SECTIONS =
            List.of(NODE, "PartitionName", "NodeSet", "DownNodes", "FrontendName", "PowerAction");

    private static final String NO_UNIT = "a whole number with no unit";
    static final long MOST_IN_32_BITS = 0xffffffffL;
    private static final long MOST_IN_16_BITS = 0xffff;

    /** A value that a script fills in at the start. */
    static final Pattern PLACEHOLDER = Pattern.compile("[$<{@%]|^[A-Z_]+_[A-Z_]*$");

    private record Key(String name, String type, SlurmVersion last) {}

    private static final Map<String, Map<String, Key>> BY_SCOPE = TextFiles.resource(SlurmKeys.class, "keys.tsv")
            .lines()
            .filter(line -> !line.startsWith("#"))
            .map(line -> line.split("\t"))
            .collect(Collectors.groupingBy(
                    cells -> cells[0],
                    Collectors.toMap(
                            cells -> cells[1].toLowerCase(Locale.ROOT),
                            cells -> new Key(
                                    cells[1],
                                    cells[2],
                                    SlurmVersion.in(cells[3]).orElseThrow()))));

    /** @param certain false where another version of Slurm would take it */
    public record Fault(String message, boolean certain) {}

    private SlurmKeys() {}

    /** @param file the file's name, or {@link #NODE} for what a worker registers with */
    public static List<Fault> faults(String file, ConfLine line, SlurmBuild build) {
        Optional<String> section = sectionOf(line).filter(start -> file.equals("slurm.conf"));
        Map<String, Key> keys = BY_SCOPE.getOrDefault(section.orElse(file), Map.of());
        return line.settings().stream()
                .skip(section.isPresent() ? 1 : 0)
                .filter(setting -> !keys.isEmpty())
                .flatMap(setting -> fault(setting, keys, build).stream())
                .toList();
    }

    static Optional<String> sectionOf(ConfLine line) {
        return SECTIONS.stream().filter(line::startsWith).findFirst();
    }

    private static Optional<Fault> fault(ConfLine.Setting setting, Map<String, Key> keys, SlurmBuild build) {
        Key key = keys.get(setting.key().toLowerCase(Locale.ROOT));
        if (key == null) {
            return Optional.of(new Fault(
                    setting.key() + " is no setting that Slurm has there."
                            + Suggest.nearest(
                                            setting.key(),
                                            keys.values().stream()
                                                    .map(Key::name)
                                                    .toList())
                                    .map(meant -> " Did you mean " + meant + "?")
                                    .orElse(""),
                    NEWEST.has(build.version())));
        } else if (!key.last().equals(NEWEST) && !key.last().has(build.version())) {
            return Optional.of(
                    new Fault(key.name() + " was removed after Slurm " + key.last() + ".", build.isNewest()));
        }
        return wanted(key.type(), setting.value())
                .filter(wanted -> !PLACEHOLDER.matcher(setting.value()).find())
                .map(wanted -> new Fault(key.name() + " takes " + wanted + ".", true));
    }

    /** What a key of the type takes, if the value is not that. */
    private static Optional<String> wanted(String type, String value) {
        return switch (type) {
            case "text" -> Optional.empty();
            case "boolean" ->
                Optional.of("yes or no").filter(wanted -> !value.matches("(?i)yes|no|true|false|up|down|0|1"));
            case "uint16" -> value.matches("(?i).*k") ? Optional.of(NO_UNIT) : wantedNumber(value, MOST_IN_16_BITS);
            case "uint32" -> wantedNumber(value, MOST_IN_32_BITS);
            default -> wantedNumber(value, Long.MAX_VALUE);
        };
    }

    private static Optional<String> wantedNumber(String value, long most) {
        Optional<Long> number = SlurmNumber.read(value);
        if (number.isPresent() || SlurmNumber.isUnlimited(value)) {
            return number.filter(given -> given > most).map(given -> "at most " + most + ", or UNLIMITED");
        } else if (value.matches("-[0-9]+")) {
            return Optional.of("no number below 0. For no limit, write UNLIMITED");
        }
        return Optional.of(value.matches("0[0-9]+") ? "no leading zero, which makes a number octal" : NO_UNIT);
    }
}
