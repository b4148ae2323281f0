package dev.slurmstack.policy.rules;

import dev.slurmstack.charts.Slinky;
import dev.slurmstack.data.Unknown;
import dev.slurmstack.data.Words;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.model.Accelerators;
import dev.slurmstack.policy.model.ClusterModel;
import dev.slurmstack.policy.model.Item;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.schedule.Schedule;
import dev.slurmstack.slurm.ConfLine;
import dev.slurmstack.slurm.Hostlist;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A worker whose GRES do not match its devices registers as invalid, or its slurmd exits. */
final class SlurmGres implements Rule {
    private static final String FILE = "gres.conf";
    private static final String ACCELERATORS = "gpu|npu|neuron|ascend|hpu";
    private static final Pattern GRES = Pattern.compile("([A-Za-z][\\w.-]*)(?::[^:]*?)*?(?::([0-9]{1,9})([KMGTP]?))?");

    /** Each detector, and the start of the name of the resource whose devices it finds. */
    private static final Map<String, String> DETECTORS = new TreeMap<>(Map.of(
            "off",
            "",
            "full",
            "",
            "nvml",
            "nvidia.com/",
            "nvidia",
            "nvidia.com/",
            "rsmi",
            "amd.com/",
            "oneapi",
            "gpu.intel.com/",
            "nrt",
            "aws.amazon.com/"));

    @Override
    public About about() {
        return new About(
                "slurm-gres",
                Level.MANDATORY,
                "Each generic resource (GRES), such as a GPU, is listed in GresTypes, and its count matches the worker's devices. gres.conf finds the devices, either with an AutoDetect method that Slurm has or by listing enough device files.",
                "Make GresTypes, the worker's Gres, its device requests and gres.conf agree.");
    }

    @Override
    public void check(ClusterModel model, Schedule schedule, Verdicts verdicts) {
        for (SlurmModel cluster : model.slurm()) {
            List<ConfLine> lines = cluster.file(FILE)
                    .map(file -> ConfLine.parseAll(file.text()))
                    .orElse(List.of());
            lines.stream()
                    .flatMap(line -> line.get("AutoDetect").stream())
                    .filter(detector -> vendorOf(detector).isEmpty())
                    .forEach(detector -> verdicts.fails(
                            cluster.files().get(FILE).holder(),
                            "gres.conf has AutoDetect=" + detector + ", which Slurm does not know. Its detectors are "
                                    + String.join(", ", DETECTORS.keySet()) + "."));
            lines.stream()
                    .flatMap(line -> countFault(line).stream())
                    .forEach(fault -> verdicts.fails(cluster.files().get(FILE).holder(), fault));
            cluster.file(SlurmModel.CONF)
                    .filter(file -> !Unknown.in(file.text()))
                    .ifPresent(conf -> {
                        cluster.lines("NodeName").forEach(line -> checkTypes(cluster, line, conf.holder(), verdicts));
                        Map<String, ConfLine> nodes = cluster.staticNodes();
                        Map<ConfLine, Set<String>> scopes = new LinkedHashMap<>();
                        lines.forEach(line -> scopes.put(
                                line,
                                Set.copyOf(Hostlist.namesOrNone(
                                        line.get("NodeName").orElse("")))));
                        cluster.workers()
                                .forEach(worker -> checkWorker(cluster, worker, nodes, scopes, schedule, verdicts));
                    });
        }
    }

    /** A shared GRES, such as shard, divides its count among its files. */
    private static Optional<String> countFault(ConfLine line) {
        int files = Hostlist.namesOrNone(line.get("File").orElse("")).size();
        boolean shared = line.get("Name").orElse("").matches("shard|mps")
                || line.get("Flags").isPresent();
        return line.get("Count")
                .filter(count ->
                        files > 0 && !shared && count.matches("[0-9]{1,9}") && Integer.parseInt(count) != files)
                .map(count -> "Line " + line.number() + " of gres.conf has Count=" + count + " and "
                        + Words.count(files, "device file") + ".");
    }

    private static Optional<String> vendorOf(String detector) {
        return DETECTORS.keySet().stream()
                .filter(detector.toLowerCase(Locale.ROOT)::contains)
                .map(DETECTORS::get)
                .findFirst();
    }

    /** By name. What is counted in thousands is not a device, and counts as none. */
    private static Map<String, Long> gresOf(ConfLine line) {
        Map<String, Long> counts = new TreeMap<>();
        Arrays.stream(line.get("Gres").orElse("").split(","))
                .filter(item -> item.length() < 200)
                .map(GRES::matcher)
                .filter(Matcher::matches)
                .forEach(item -> counts.merge(
                        item.group(1),
                        item.group(2) == null ? 1 : item.group(3).isEmpty() ? Long.parseLong(item.group(2)) : 0,
                        Long::sum));
        return counts;
    }

    private static void checkTypes(SlurmModel cluster, ConfLine line, Item item, Verdicts verdicts) {
        List<String> types = List.of(cluster.setting("GresTypes").orElse("").split(","));
        gresOf(line).keySet().stream()
                .filter(name -> !types.contains(name))
                .forEach(name -> verdicts.certainIf(cluster.whole())
                        .fails(
                                item,
                                "The GRES " + name + " is not in GresTypes, so Slurm ignores it.",
                                "Add " + name + " to GresTypes in slurm.conf."));
    }

    private static void checkWorker(
            SlurmModel cluster,
            SlurmModel.Worker worker,
            Map<String, ConfLine> nodes,
            Map<ConfLine, Set<String>> scopes,
            Schedule schedule,
            Verdicts verdicts) {
        Item item = worker.workload().item();
        checkTypes(cluster, worker.settings(), item, verdicts);
        Resources requested = Accelerators.in(worker.workload().pod().requests());
        // A privileged worker that asks for no device sees all of its node's.
        Resources devices = !requested.amounts().isEmpty()
                ? requested
                : schedule.candidates(worker.workload()).stream()
                        .map(node -> Accelerators.in(node.allocatable()))
                        .reduce(Resources.NONE, Resources::max);
        Set<List<ConfLine>> seen = new HashSet<>();
        for (String name : worker.names()) {
            ConfLine own = worker.dynamic() ? worker.settings() : nodes.getOrDefault(name, worker.settings());
            List<ConfLine> applying = scopes.keySet().stream()
                    .filter(line ->
                            line.get("NodeName").isEmpty() || scopes.get(line).contains(name))
                    .toList();
            if (seen.add(Stream.concat(Stream.of(own), applying.stream()).toList())
                    && (worker.dynamic() || nodes.containsKey(name))
                    && !schedule.candidates(worker.workload()).isEmpty()) {
                Map<String, Long> counts = gresOf(own);
                counts.keySet().removeIf(gres -> !gres.matches(ACCELERATORS));
                long count = counts.values().stream().mapToLong(Long::longValue).sum();
                if (count == 0 && !requested.amounts().isEmpty()) {
                    checkUndeclared(cluster, worker, name, applying, requested, verdicts);
                } else if (count > 0 && count != Accelerators.count(devices)) {
                    verdicts.certainIf(count > Accelerators.count(devices))
                            .fails(
                                    item,
                                    "Slurm is told that " + name + " has " + Words.count(count, "accelerator")
                                            + ", and its pod gets " + Accelerators.count(devices) + ".");
                }
                if (cluster.whole()) {
                    Stream.concat(fileFaults(name, counts, applying, devices).stream(), typeFaults(name, own, applying))
                            .forEach(fault -> verdicts.fails(
                                    cluster.file(FILE)
                                            .map(SlurmModel.File::holder)
                                            .orElse(item),
                                    fault + " That is a worker of "
                                            + item.object().ref() + "."));
                }
            }
        }
    }

    /** A dynamic worker finds its own GPUs, unless gres.conf lists them or turns the search off. */
    private static void checkUndeclared(
            SlurmModel cluster,
            SlurmModel.Worker worker,
            String node,
            List<ConfLine> lines,
            Resources devices,
            Verdicts verdicts) {
        boolean listed = lines.stream()
                .anyMatch(line -> line.get("Name")
                        .filter(name -> name.matches(ACCELERATORS))
                        .isPresent());
        if (worker.dynamic() && !listed && !detectorOf(lines).orElse("").equalsIgnoreCase("off")) {
            return;
        }
        // Without the type, jobs may be meant to use the devices unasked. Another image's entrypoint may add to --conf.
        boolean typed = Stream.of(cluster.setting("GresTypes").orElse("").split(","))
                .anyMatch(type -> type.matches(ACCELERATORS));
        boolean seen = !worker.dynamic()
                || worker.workload().item().madeFrom().isPresent()
                        && worker.workload()
                                .pod()
                                .runs("slurmd")
                                .filter(slurmd -> Slinky.isStock(slurmd.image()))
                                .isPresent();
        verdicts.certainIf(cluster.whole()
                        && typed
                        && seen
                        && (listed
                                || lines.stream()
                                        .anyMatch(line -> line.get("AutoDetect").isPresent())))
                .fails(
                        worker.workload().item(),
                        "Its pod gets " + Words.count(Accelerators.count(devices), "accelerator") + ", and " + node
                                + " has no Gres, so Slurm sees none there and runs no job there that asks for one.",
                        "Give the worker a Gres, such as Gres=gpu:" + Accelerators.count(devices)
                                + ", in its NodeName line or its NodeSet's extraConf.");
    }

    /** A line that names the node overrides one that does not. */
    private static Optional<String> detectorOf(List<ConfLine> lines) {
        return lines.stream()
                .sorted(Comparator.comparing(line -> line.get("NodeName").isPresent()))
                .flatMap(line -> line.get("AutoDetect").stream())
                .reduce((first, second) -> second);
    }

    /** With a detector, the type comes from the hardware, which we cannot see. */
    private static Stream<String> typeFaults(String node, ConfLine own, List<ConfLine> lines) {
        return Arrays.stream(own.get("Gres").orElse("").split(","))
                .map(item -> item.split(":"))
                .filter(parts -> parts.length == 3 && !parts[1].equals("no_consume"))
                .flatMap(parts -> {
                    List<String> types = lines.stream()
                            .filter(line -> line.get("Name").equals(Optional.of(parts[0])))
                            .map(line -> line.get("Type").orElse(""))
                            .toList();
                    boolean detected = lines.stream()
                            .anyMatch(line -> line.get("AutoDetect")
                                    .filter(detector -> !detector.equalsIgnoreCase("off"))
                                    .isPresent());
                    return detected
                                    || types.isEmpty()
                                    || types.stream()
                                            .anyMatch(type -> type.isEmpty() || type.equalsIgnoreCase(parts[1]))
                            ? Stream.empty()
                            : Stream.of(node + " has the " + parts[0] + " type " + parts[1]
                                    + ", and gres.conf gives it " + Words.some(types) + ".");
                });
    }

    private static List<String> fileFaults(
            String node, Map<String, Long> counts, List<ConfLine> lines, Resources devices) {
        List<String> faults = new ArrayList<>();
        String detector = detectorOf(lines).orElse("off");
        Map<String, Long> files = new HashMap<>();
        lines.forEach(line -> line.get("File")
                .ifPresent(paths -> files.merge(
                        line.get("Name").orElse(""),
                        (long) Hostlist.namesOrNone(paths).size(),
                        Long::sum)));
        lines.stream()
                .filter(line -> line.get("MultipleFiles").isPresent())
                .forEach(line -> files.merge(line.get("Name").orElse(""), 1L, Long::sum));
        counts.forEach((gres, count) -> {
            String vendor = vendorOf(detector).orElse("");
            if (files.containsKey(gres) && files.get(gres) < count) {
                faults.add("gres.conf lists " + Words.count(files.get(gres), "device file") + " of " + gres + " for "
                        + node + ", which has Gres=" + gres + ":" + count + ".");
            } else if (gres.equals("gpu") && !files.containsKey(gres) && detector.equalsIgnoreCase("off")) {
                faults.add("gres.conf has no detector and no File for the GPUs of " + node + ".");
            } else if (gres.equals("gpu")
                    && !files.containsKey(gres)
                    && !devices.amounts().isEmpty()
                    && devices.amounts().keySet().stream().noneMatch(name -> name.startsWith(vendor))) {
                faults.add("AutoDetect=" + detector + " does not find the "
                        + devices.amounts().firstKey() + " devices of " + node + ".");
            }
        });
        if (counts.isEmpty()
                && devices.amounts().isEmpty()
                && files.keySet().stream().anyMatch(gres -> gres.matches("gpu|npu|neuron"))) {
            faults.add("A line of gres.conf with File= also holds for " + node
                    + ", which has no such device, so its slurmd exits. Scope the line with NodeName.");
        }
        return faults;
    }
}
