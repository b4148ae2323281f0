package dev.slurmstack.policy.rules;

import dev.slurmstack.eks.Catalog;
import dev.slurmstack.kube.Labels;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.policy.model.Container;
import dev.slurmstack.policy.model.Node;
import dev.slurmstack.policy.model.SlurmModel;
import dev.slurmstack.policy.model.Workload;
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
import java.util.stream.Stream;

/** The nodes of each partition, as Slurm hands them out. */
final class PartitionNodes {
    static final long UNKNOWN = Long.MAX_VALUE;

    /**
     * One node. Each figure is the most that it can be.
     *
     * @param threads of one core, if the settings or the instance type say
     * @param mayGrow whether something that we do not see may add more of its kind
     */
    record Shape(
            String name,
            long memoryMi,
            long cpus,
            Optional<Long> threads,
            boolean hasGpus,
            List<String> features,
            boolean mayGrow) {}

    private final Map<String, Shape> named = new HashMap<>();
    private final List<Shape> dynamic;
    private final Map<String, ConfLine> sets = new HashMap<>();

    PartitionNodes(SlurmModel cluster, Schedule schedule) {
        cluster.staticNodes().forEach((name, line) -> named.put(name, ofLine(name, Settings.of(Stream.of(line)))));
        dynamic = cluster.workers().stream()
                .filter(SlurmModel.Worker::dynamic)
                .flatMap(worker -> ofWorker(worker, schedule.candidates(worker.workload())))
                .toList();
        cluster.lines("NodeSet").forEach(line -> sets.put(line.subject(), line));
    }

    List<Shape> of(Settings partition) {
        return Hostlist.namesOrNone(partition.get("Nodes").orElse("")).stream()
                .flatMap(name -> sets.containsKey(name) ? ofSet(sets.get(name)) : ofName(name))
                .distinct()
                .toList();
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

    /** Slurm gives a node with no RealMemory 1 MiB. */
    private static Shape ofLine(String name, Settings node) {
        long memory = node.has("RealMemory") ? node.number("RealMemory").orElse(UNKNOWN) : 1;
        return new Shape(
                name,
                forJobs(node, memory),
                node.number("CPUs").orElse(UNKNOWN),
                node.number("ThreadsPerCore").or(() -> Optional.of(1L)),
                hasGpus(node),
                features(node),
                false);
    }

    /** Slinky's entrypoint keeps from jobs all that is above POD_MEMORY, which the operator sets to the pod's limit. */
    private static Stream<Shape> ofWorker(SlurmModel.Worker worker, List<Node> candidates) {
        Settings node = Settings.of(Stream.of(worker.settings()));
        Workload workload = worker.workload();
        Container slurmd = workload.pod().runs("slurmd").orElseThrow();
        Resources limits = workload.item().madeFrom().isPresent() ? slurmd.limits() : Resources.NONE;
        long memory = node.number("RealMemory")
                .or(() ->
                        slurmd.variable("POD_MEMORY").flatMap(SlurmNumber::read).filter(given -> given > 0))
                .orElseGet(() -> most(Resources.MEMORY, Quantity.MI, limits, candidates));
        long cpus = node.number("CPUs").orElseGet(() -> most(Resources.CPU, 1000, limits, candidates));
        Optional<Long> threads = node.number("ThreadsPerCore").or(() -> threadsOf(candidates));
        boolean mayGrow =
                worker.names().isEmpty() || workload.origin().stackKey().isEmpty();
        return (worker.names().isEmpty() ? Stream.of(workload.ref()) : worker.names().stream())
                .map(name ->
                        new Shape(name, forJobs(node, memory), cpus, threads, hasGpus(node), features(node), mayGrow));
    }

    private static Optional<Long> threadsOf(List<Node> nodes) {
        List<Optional<Long>> each = nodes.stream()
                .map(node -> node.labels().getOrDefault(Labels.INSTANCE_TYPE, ""))
                .distinct()
                .map(name -> Catalog.find(name).map(type -> (long) type.threadsPerCore()))
                .distinct()
                .toList();
        return each.size() == 1 ? each.get(0) : Optional.empty();
    }

    private static long most(String resource, long unit, Resources limits, List<Node> nodes) {
        double amount = limits.get(resource) > 0
                ? limits.get(resource)
                : nodes.stream()
                        .mapToDouble(node -> node.allocatable().get(resource) * SlurmNodes.MOST_BEYOND_ALLOCATABLE)
                        .max()
                        .orElse(0);
        return amount > 0 ? (long) Math.ceil(amount / unit) : UNKNOWN;
    }

    private static long forJobs(Settings node, long memory) {
        return memory == UNKNOWN
                ? UNKNOWN
                : memory - node.number("MemSpecLimit").orElse(0L);
    }

    private static boolean hasGpus(Settings node) {
        return node.words("Gres").stream().anyMatch(gres -> gres.equals("gpu") || gres.startsWith("gpu:"));
    }

    private static List<String> features(Settings node) {
        return Stream.of("Feature", "Features")
                .flatMap(key -> node.words(key).stream())
                .toList();
    }
}
