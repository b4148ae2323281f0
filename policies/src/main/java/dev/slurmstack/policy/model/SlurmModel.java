package dev.slurmstack.policy.model;

import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.slurm.ConfLine;
import dev.slurmstack.slurm.Hostlist;
import dev.slurmstack.slurm.SlurmBuild;
import dev.slurmstack.slurm.SlurmVersion;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * One Slurm controller's files, and its workers.
 *
 * @param files by name; without slurm.conf when only a file beside it was found
 * @param conf the lines of slurm.conf, and of what it includes
 * @param controller the pods that run slurmctld, if we see them
 * @param whole whether no file can come from somewhere that we do not see
 */
public record SlurmModel(
        Map<String, File> files,
        List<ConfLine> conf,
        SlurmVersion version,
        List<Worker> workers,
        boolean whole,
        Optional<Workload> controller) {
    public static final String CONF = "slurm.conf";

    /** A file, and the object in which the user changes it. */
    public record File(String text, Item holder) {}

    /**
     * Pods that run slurmd.
     *
     * @param names their Slurm node names; none if those cannot be told
     * @param settings what they register with, as {@code --conf} gives it
     * @param dynamic whether they add themselves to the cluster
     */
    public record Worker(Workload workload, List<String> names, ConfLine settings, boolean dynamic) {}

    public Optional<File> file(String name) {
        return Optional.ofNullable(files.get(name));
    }

    public SlurmBuild build() {
        Optional<Container> daemon =
                controller.flatMap(workload -> workload.pod().runs("slurmctld"));
        return new SlurmBuild(
                version,
                daemon.flatMap(container -> SlurmVersion.ofImage(container.image()))
                        .isPresent(),
                daemon.filter(container -> Slinky.isStock(container.image())).isPresent());
    }

    /** slurm.conf, unless part of it is known only after up. */
    public Optional<File> knownConf() {
        return file(CONF).filter(file -> !Unknown.in(file.text()));
    }

    /** A setting of the cluster as a whole. The last one wins. */
    public Optional<String> setting(String key) {
        return conf.stream()
                .filter(line -> !line.startsWith("NodeName") && !line.startsWith("PartitionName"))
                .flatMap(line -> line.get(key).stream())
                .reduce((first, second) -> second);
    }

    public List<ConfLine> lines(String firstKey) {
        return conf.stream()
                .filter(line -> line.startsWith(firstKey) && !line.subject().equalsIgnoreCase("DEFAULT"))
                .toList();
    }

    /** The nodes that slurm.conf defines, each with its line and the defaults above that. A list that cannot be read gives none. */
    public Map<String, ConfLine> staticNodes() {
        Map<String, ConfLine> nodes = new LinkedHashMap<>();
        Map<String, ConfLine.Setting> defaults = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (ConfLine line : conf) {
            if (line.startsWith("NodeName") && line.subject().equalsIgnoreCase("DEFAULT")) {
                line.settings().stream().skip(1).forEach(setting -> defaults.put(setting.key(), setting));
            } else if (line.startsWith("NodeName") && nodes.size() <= Hostlist.MOST_NAMES) {
                List<ConfLine.Setting> settings = new ArrayList<>(line.settings());
                settings.addAll(1, defaults.values());
                var whole = new ConfLine(line.number(), List.copyOf(settings), line.rest());
                Hostlist.namesOrNone(line.subject()).forEach(name -> nodes.put(name, whole));
            }
        }
        return nodes;
    }
}
