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

    private static final Map<String, Pattern> TYPES = Map.of(
            "number", Pattern.compile("(?i)[-+]?(0x[0-9a-f]+|[0-9]+)k?|UNLIMITED|INFINITE"),
            "boolean", Pattern.compile("(?i)yes|no|true|false|up|down|0|1"),
            "text", Pattern.compile("(?s).*"));

    /** A value that a script fills in at the start. */
    private static final Pattern PLACEHOLDER = Pattern.compile("[$<{@%]|^[A-Z_]+_[A-Z_]*$");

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
    public static List<Fault> faults(String file, ConfLine line, SlurmVersion version) {
        Optional<String> section = SECTIONS.stream()
                .filter(start -> file.equals("slurm.conf") && line.startsWith(start))
                .findFirst();
        Map<String, Key> keys = BY_SCOPE.getOrDefault(section.orElse(file), Map.of());
        return line.settings().stream()
                .skip(section.isPresent() ? 1 : 0)
                .filter(setting -> !keys.isEmpty())
                .flatMap(setting -> fault(setting, keys, version).stream())
                .toList();
    }

    private static Optional<Fault> fault(ConfLine.Setting setting, Map<String, Key> keys, SlurmVersion version) {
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
                    NEWEST.has(version)));
        } else if (!key.last().equals(NEWEST) && !key.last().has(version)) {
            return Optional.of(new Fault(key.name() + " was removed after Slurm " + key.last() + ".", false));
        }
        boolean sound = TYPES.get(key.type()).matcher(setting.value()).matches()
                || PLACEHOLDER.matcher(setting.value()).find();
        return sound
                ? Optional.empty()
                : Optional.of(new Fault(
                        key.name() + " takes "
                                + (key.type().equals("number") ? "a whole number with no unit." : "yes or no."),
                        true));
    }
}
