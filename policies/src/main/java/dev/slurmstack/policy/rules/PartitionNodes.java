package dev.slurmstack.policy.rules;

import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.model.Container;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.schedule.Schedule;
import dev.slurmstack.slurm.ConfLine;
import dev.slurmstack.slurm.Hostlist;
import dev.slurmstack.slurm.Settings;
import dev.slurmstack.slurm.SlurmNumber;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The nodes of each partition, as Slurm hands them out. */
final class PartitionNodes {
    static final long UNKNOWN = Long.MAX_VALUE;

    /**
     * Nodes of one kind. Each figure is the most that it can be.
     *
     * @param threads of one core, if the settings say
     */
    record Shape(long memoryMi, long cpus, Optional<Long> threads, boolean hasGpus, List<String> features) {}

    private final Map<String, Shape> named = new HashMap<>();
    private final List<Shape> dynamic;
    private final Map<String, ConfLine> sets = new HashMap<>();

    PartitionNodes(SlurmModel cluster, Schedule schedule) {
        Map<ConfLine, Shape> shapes = new HashMap<>();
        cluster.staticNodes()
                .forEach((name, line) -> named.put(name, shapes.computeIfAbsent(line, PartitionNodes::ofLine)));
        dynamic = cluster.workers().stream()
                .filter(SlurmModel.Worker::dynamic)
                .map(worker -> ofWorker(worker, schedule))
                .toList();
        cluster.lines("NodeSet").forEach(line -> sets.put(line.subject(), line));
    }

    Set<Shape> of(Settings partition) {
        return Hostlist.namesOrNone(partition.get("Nodes").orElse("")).stream()
                .flatMap(name -> sets.containsKey(name) ? ofSet(sets.get(name)) : ofName(name))
                .collect(Collectors.toSet());
    }

    private Stream<Shape> all() {
        return Stream.concat(named.values().stream(), dynamic.stream());
    }

    private Stream<Shape> ofName(String name) {
        return name.equalsIgnoreCase("ALL") ? all() : Stream.ofNullable(named.get(name));
    }

    private Stream<Shape> ofSet(ConfLine set) {
        return Stream.concat(
                Hostlist.namesOrNone(set.get("Nodes").orElse("")).stream().flatMap(this::ofName),
                set.get("Feature").stream()
                        .flatMap(feature ->
                                all().filter(shape -> shape.features().contains(feature.toLowerCase(Locale.ROOT)))));
    }

    private static Shape ofLine(ConfLine line) {
        Settings node = Settings.of(Stream.of(line));
        // Slurm gives a node with no RealMemory 1 MiB.
        long memory = node.has("RealMemory") ? node.number("RealMemory").orElse(UNKNOWN) : 1;
        return shape(node, memory, node.number("CPUs").orElse(UNKNOWN));
    }

    /** Slinky's entrypoint keeps from jobs all that is above POD_MEMORY, which the operator sets to the pod's limit. */
    private static Shape ofWorker(SlurmModel.Worker worker, Schedule schedule) {
        Settings node = Settings.of(Stream.of(worker.settings()));
        Container slurmd = worker.workload().pod().runs("slurmd").orElseThrow();
        Resources limits = worker.workload().item().madeFrom().isPresent() ? slurmd.limits() : Resources.NONE;
        long memory = node.number("RealMemory")
                .or(() ->
                        slurmd.variable("POD_MEMORY").flatMap(SlurmNumber::read).filter(given -> given > 0))
                .orElseGet(() -> most(Resources.MEMORY, Quantity.MI, limits, worker, schedule));
        return shape(
                node, memory, node.number("CPUs").orElseGet(() -> most(Resources.CPU, 1000, limits, worker, schedule)));
    }

    private static long most(
            String resource, long unit, Resources limits, SlurmModel.Worker worker, Schedule schedule) {
        double amount = limits.get(resource) > 0
                ? limits.get(resource)
                : schedule.candidates(worker.workload()).stream()
                        .mapToDouble(node -> node.allocatable().get(resource) * SlurmNodes.MOST_BEYOND_ALLOCATABLE)
                        .max()
                        .orElse(0);
        return amount > 0 ? (long) Math.ceil(amount / unit) : UNKNOWN;
    }

    private static Shape shape(Settings node, long memory, long cpus) {
        return new Shape(
                memory == UNKNOWN
                        ? UNKNOWN
                        : memory - node.number("MemSpecLimit").orElse(0L),
                cpus,
                node.number("ThreadsPerCore"),
                node.words("Gres").stream().anyMatch(gres -> gres.matches("gpu(:.*)?")),
                Stream.of("Feature", "Features")
                        .flatMap(key -> node.words(key).stream())
                        .toList());
    }
}
