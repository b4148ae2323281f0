package dev.slurmstack.rehearsal.slurm;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.slurmstack.slurm.ConfLine;
import dev.slurmstack.slurm.Hostlist;
import dev.slurmstack.slurm.SlurmKeys;
import dev.slurmstack.slurm.SlurmVersion;
import dev.slurmstack.slurm.Topology;
import dev.slurmstack.slurm.TopologyFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A cluster's Slurm files, made fit for a controller with no workers. Workers are powered-down nodes, and only the
 * settings that decide scheduling are kept: the others name hosts, paths and programs of the real cluster.
 *
 * @param skipped what this version of Slurm cannot try, and why
 * @param unchecked the keys of slurm.conf that were left out, and the other files
 */
public record TrialFiles(Map<String, String> files, List<String> skipped, List<String> unchecked) {
    /**
     * A worker as it would register.
     *
     * @param settings its {@code --conf}
     * @param topology its Node's annotation, or empty
     */
    public record Worker(String name, long cpus, long memoryMi, String settings, String topology) {}

    private static final Pattern KEPT = Pattern.compile(
            "(?i)GresTypes|SelectTypeParameters|Topology(Plugin|Param)|Max(Array|Job|Mem|Node|Step|Tasks).*|DefMem.*|EnforcePartLimits|NodeName|NodeSet|PartitionName");

    /** An older Slurm refuses values of these that the cluster's takes. */
    private static final Pattern KEPT_IF_CURRENT = Pattern.compile(
            "(?i)Scheduler.*|Priority.*|Preempt.*|Def(Cpu|Mem)PerGPU|DependencyParameters|PropagateResourceLimits.*|ReturnToService|SlurmdParameters|PrologFlags|JobRequeue|KillWait|KillOnBadExit|MinJobAge|OverTimeLimit|CompleteWait|InactiveLimit|Slurm(ctl)?dTimeout|Licenses");

    /** They need the accounting database, or the cluster's users. */
    private static final Pattern DROPPED =
            Pattern.compile("(?i)QOS|TRESBillingWeights|(Allow|Deny)(Accounts|Groups|Qos)|Node(Addr|Hostname)|State");

    public static TrialFiles of(Map<String, String> deployed, List<Worker> workers, SlurmVersion version) {
        return of(deployed, workers, version, Set.of());
    }

    /** @param unknown the keys that this Slurm has said it does not know */
    static TrialFiles of(
            Map<String, String> deployed, List<Worker> workers, SlurmVersion version, Set<String> unknown) {
        List<ConfLine> lines = ConfLine.parseAll(deployed.get("slurm.conf"));
        boolean blocks =
                lines.stream().anyMatch(line -> line.get("TopologyPlugin").equals(Optional.of("topology/block")));
        boolean placed =
                deployed.containsKey(TopologyFiles.CONF) && (!blocks || version.has(SlurmVersion.DYNAMIC_TOPOLOGY));
        boolean dynamic = placed && version.has(SlurmVersion.DYNAMIC_TOPOLOGY);
        List<String> skipped = new ArrayList<>();
        Map<String, String> files = new TreeMap<>();
        if (placed) {
            files.put(
                    TopologyFiles.CONF,
                    dynamic ? deployed.get(TopologyFiles.CONF) : spelledOut(deployed.get(TopologyFiles.CONF), workers));
            placed = !files.get(TopologyFiles.CONF).isEmpty();
        }
        if (deployed.containsKey(TopologyFiles.CONF) && !dynamic) {
            skipped.add(
                    blocks
                            ? "the topology: Slurm " + version + " cannot place workers in blocks"
                            : "workers that add their own switches: Slurm " + version
                                    + " lacks that, so their paths were written into the file");
        }
        boolean withTopology = placed;
        Stream<String> ofWorkers = workers.stream()
                .map(worker -> "NodeName=" + worker.name() + " CPUs=" + worker.cpus() + " RealMemory="
                        + worker.memoryMi() + " " + worker.settings()
                        + (dynamic && !worker.topology().isEmpty() ? " Topology=" + worker.topology() : "")
                        + " State=CLOUD");
        Set<String> unchecked = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        Stream<String> kept = lines.stream()
                .filter(line -> !line.settings().isEmpty() && (withTopology || !line.startsWith("TopologyPlugin")))
                .map(line -> tried(line, version, unknown, unchecked))
                .filter(line -> !line.isEmpty());

        files.put("slurm.conf", Stream.concat(ofWorkers, kept).collect(joining("\n", "", "\n")));
        Optional.ofNullable(deployed.get("gres.conf")).ifPresent(gres -> {
            List<String> byFile = gres.lines()
                    .filter(line -> !line.matches("(?i).*AutoDetect=(?!off).*"))
                    .toList();
            files.put("gres.conf", String.join("\n", byFile) + "\n");
            if (byFile.size() < gres.lines().count()) {
                skipped.add("detecting GPUs, which only a worker can do");
            }
        });
        Stream<String> otherFiles = deployed.keySet().stream()
                .filter(name -> name.endsWith(".conf") && !files.containsKey(name))
                .sorted();
        return new TrialFiles(
                files, skipped, Stream.concat(unchecked.stream(), otherFiles).toList());
    }

    /** What can be tried of a line. The keys of the rest are added to {@code unchecked}. */
    private static String tried(ConfLine line, SlurmVersion version, Set<String> unknown, Set<String> unchecked) {
        String first = line.settings().get(0).key();
        boolean kept = KEPT.matcher(first).matches()
                || version.has(SlurmKeys.NEWEST)
                        && KEPT_IF_CURRENT.matcher(first).matches();
        Map<Boolean, List<ConfLine.Setting>> settings = line.settings().stream()
                .collect(Collectors.partitioningBy(setting ->
                        kept && !DROPPED.matcher(setting.key()).matches() && !unknown.contains(setting.key())));
        settings.get(false).forEach(setting -> unchecked.add(setting.key()));
        return settings.get(true).stream()
                        .map(setting -> setting.key() + "="
                                + (setting.value().contains(" ") ? '"' + setting.value() + '"' : setting.value()))
                        .collect(joining(" "))
                + (line.startsWith("NodeName") ? " State=CLOUD" : "");
    }

    /** The tree as a current slurmctld would have it once every worker has joined, less its empty switches. */
    private static String spelledOut(String conf, List<Worker> workers) {
        Map<String, Set<String>> nodes = new HashMap<>();
        Map<String, Set<String>> children = new LinkedHashMap<>();
        Set<String> dynamic = workers.stream().map(Worker::name).collect(toSet());
        for (Topology.Unit unit :
                TopologyFiles.readConf(conf, Topology.Kind.TREE).units()) {
            children.put(unit.name(), new TreeSet<>(unit.children()));
            nodes.put(
                    unit.name(),
                    unit.nodes().stream()
                            .filter(node -> !dynamic.contains(node))
                            .collect(Collectors.toCollection(LinkedHashSet::new)));
        }
        for (Worker worker : workers) {
            String[] path = worker.topology().split(":");
            for (int depth = 1; depth < path.length; depth++) {
                Set<String> below = children.computeIfAbsent(path[depth], name -> new TreeSet<>());
                (depth + 1 < path.length ? below : nodes.computeIfAbsent(path[depth], name -> new LinkedHashSet<>()))
                        .add(depth + 1 < path.length ? path[depth + 1] : worker.name());
            }
        }
        var tree = new Topology(
                Topology.DEFAULT,
                Topology.Kind.TREE,
                children.keySet().stream()
                        .map(name -> new Topology.Unit(
                                name, List.copyOf(nodes.getOrDefault(name, Set.of())), List.copyOf(children.get(name))))
                        .toList(),
                List.of(),
                List.of());
        Map<String, String> lines = new LinkedHashMap<>();
        for (Topology.Unit unit : tree.bottomUp()) {
            List<String> below =
                    unit.children().stream().filter(lines::containsKey).toList();
            if (!below.isEmpty() || !unit.nodes().isEmpty()) {
                lines.put(
                        unit.name(),
                        "SwitchName=" + unit.name()
                                + (below.isEmpty()
                                        ? " Nodes=" + String.join(",", Hostlist.compress(unit.nodes()))
                                        : " Switches=" + String.join(",", below))
                                + "\n");
            }
        }
        return String.join("", lines.values());
    }
}
