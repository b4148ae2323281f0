package dev.slurmstack.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The settings that hold for a cluster, or for one partition. Keys are the same in any case, and the last value wins. */
public record Settings(Map<String, String> values) {
    private static final String PARTITION = "PartitionName";

    public static Settings of(Stream<ConfLine> lines) {
        Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        lines.flatMap(line -> line.settings().stream()).forEach(setting -> values.put(setting.key(), setting.value()));
        values.values().removeIf(value -> value.isEmpty() || value.equals("\"\""));
        return new Settings(values);
    }

    public static Settings ofCluster(List<ConfLine> conf) {
        return of(conf.stream().filter(line -> SlurmKeys.sectionOf(line).isEmpty()));
    }

    /** Each with the defaults above its line. */
    public static List<Settings> ofPartitions(List<ConfLine> conf) {
        List<Settings> partitions = new ArrayList<>();
        List<ConfLine> defaults = new ArrayList<>();
        for (ConfLine line : conf) {
            if (line.startsWith(PARTITION) && line.subject().equalsIgnoreCase("DEFAULT")) {
                defaults.add(line);
            } else if (line.startsWith(PARTITION)) {
                partitions.add(of(Stream.concat(defaults.stream(), Stream.of(line))));
            }
        }
        return partitions;
    }

    public String partitionName() {
        return values.getOrDefault(PARTITION, "");
    }

    public Optional<String> get(String key) {
        return Optional.ofNullable(values.get(key));
    }

    public boolean has(String key) {
        return values.containsKey(key);
    }

    public Optional<Long> number(String key) {
        return get(key).flatMap(SlurmNumber::read);
    }

    /** The items of a list, in lower case. */
    public List<String> words(String key) {
        return get(key).stream()
                .flatMap(value -> Stream.of(value.toLowerCase(Locale.ROOT).split(",")))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    /** Whether the value has this text anywhere and in any case, which is how Slurm looks for most options. */
    public boolean mentions(String key, String text) {
        return values.getOrDefault(key, "").toLowerCase(Locale.ROOT).contains(text.toLowerCase(Locale.ROOT));
    }

    /** Whether it names a plugin other than none. */
    public boolean isOn(String key) {
        return has(key) && !mentions(key, "none");
    }

    public boolean isYes(String key) {
        return values.getOrDefault(key, "").matches("(?i)yes|true|up|1");
    }
}
