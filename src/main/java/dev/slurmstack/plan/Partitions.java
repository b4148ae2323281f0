package dev.slurmstack.plan;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.slurmstack.data.Flaw;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.spec.ExternalNodesSpec;
import dev.slurmstack.spec.PartitionSpec;
import dev.slurmstack.spec.Sections;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Slurm's partitions: one for each pool and each set of external nodes, and those that the user adds. */
public record Partitions(Site site) {
    /** The lines that the operator does not write: external nodes, and every partition that is not a pool's own. */
    List<String> lines() {
        List<String> lines = new ArrayList<>();
        site.spec().externalNodes().forEach((name, nodes) -> {
            lines.add("NodeName=" + hosts(nodes)
                    + (nodes.addresses().isEmpty() ? "" : " NodeAddr=" + String.join(",", nodes.addresses())) + " CPUs="
                    + nodes.cpus() + " RealMemory="
                    + nodes.memory().units() / Quantity.MI + " Features=" + name
                    + nodes.accelerator()
                            .map(devices -> " Gres=" + devices.vendor().gres() + ":" + devices.count())
                            .orElse(""));
            lines.add("PartitionName=" + name + " Nodes=" + hosts(nodes) + " " + settingsOf(name));
        });
        site.spec().partitions().keySet().stream()
                .filter(name -> !groups().contains(name))
                .forEach(name -> lines.add("PartitionName=" + name + " Nodes="
                        + members(name).stream()
                                .map(group ->
                                        external(group).map(Partitions::hosts).orElse(group))
                                .collect(joining(","))
                        + " " + settingsOf(name)));
        return lines;
    }

    public static String hosts(ExternalNodesSpec nodes) {
        return nodes.names().text().strip().replaceAll("[\\s,]+", ",");
    }

    String settingsOf(String name) {
        Map<String, String> settings = new LinkedHashMap<>();
        if (name.equals(defaultPartition())) {
            settings.put("Default", "YES");
        }
        Optional<PartitionSpec> given =
                Optional.ofNullable(site.spec().partitions().get(name));
        derivedMemoryPerCpuMi(name).ifPresent(memory -> settings.put("DefMemPerCPU", memory.toString()));
        derivedCpusPerGpu(name).ifPresent(cpus -> settings.put("DefCpuPerGPU", cpus.toString()));
        Sections.all(Feature.class).forEach(feature -> settings.putAll(feature.addToPartition(site, name)));
        given.ifPresent(spec -> {
            spec.maxTime().ifPresent(time -> settings.put("MaxTime", time));
            spec.defaultTime().ifPresent(time -> settings.put("DefaultTime", time));
            spec.maxNodes().ifPresent(nodes -> settings.put("MaxNodes", nodes.toString()));
            if (!spec.allowAccounts().isEmpty()) {
                settings.put("AllowAccounts", String.join(",", spec.allowAccounts()));
            }
            SlurmSettings.override(settings, spec.settings());
        });
        return settings.entrySet().stream().map(Object::toString).collect(joining(" "));
    }

    /** Unless the user says otherwise, a job that names no partition goes to the cheapest kind of pool. */
    private String defaultPartition() {
        Stream<String> chosen = site.spec().partitions().entrySet().stream()
                .filter(partition -> partition.getValue().isDefault())
                .map(Map.Entry::getKey);
        Stream<String> plain = site.workers().stream()
                .filter(pool -> pool.accelerator().isEmpty())
                .map(Pool::name);
        return Stream.of(chosen, plain, groups().stream())
                .flatMap(Function.identity())
                .findFirst()
                .orElseThrow();
    }

    Optional<Flaw> emptyDefault() {
        Set<String> empty = site.workers().stream()
                .filter(pool -> pool.nodes().size() == 0)
                .map(Pool::name)
                .collect(toSet());
        return Optional.of(empty)
                .filter(none -> !none.containsAll(groups()))
                .map(none -> defaultPartition())
                .filter(name -> empty.containsAll(members(name)))
                .map(name -> new Flaw(
                        "partitions." + name,
                        false,
                        "is the default partition and has no node, so a job that names no partition never runs.",
                        "Set `default: true` on a partition that has nodes."));
    }

    private List<String> groups() {
        return Stream.concat(site.workers().stream().map(Pool::name), site.spec().externalNodes().keySet().stream())
                .toList();
    }

    List<String> members(String partition) {
        return groups().contains(partition)
                ? List.of(partition)
                : site.spec().partitions().get(partition).pools();
    }

    private Optional<ExternalNodesSpec> external(String group) {
        return Optional.ofNullable(site.spec().externalNodes().get(group));
    }

    /** Without a default, each job takes all the memory of its node. Slurm takes one, and a partition's hides the cluster's. */
    Optional<Long> derivedMemoryPerCpuMi(String partition) {
        return shapes(partition)
                .map(shape -> Math.max(1, shape.memoryMi() / shape.cpus()))
                .min(Long::compare)
                .filter(least -> !isGiven(partition, "DefMemPer.*"));
    }

    /** Without a default, a job that asks only for GPUs gets one core. Slurm hands out whole cores of two threads. */
    private Optional<Long> derivedCpusPerGpu(String partition) {
        return shapes(partition)
                .filter(shape -> shape.gres().equals(Optional.of("gpu")))
                .map(shape -> shape.cpus() / shape.devices() / 2 * 2)
                .min(Long::compare)
                .filter(least -> least > 0 && !isGiven(partition, "DefCpuPerGPU"));
    }

    /** By each kind of accelerator that the partition has, the most CPUs that its nodes have for one. */
    public Map<String, Long> cpusForEachDevice(String partition) {
        return shapes(partition)
                .filter(shape -> shape.gres().isPresent())
                .collect(toMap(
                        shape -> shape.gres().get(),
                        shape -> Math.max(1, shape.cpus() / shape.devices()),
                        Math::max,
                        TreeMap::new));
    }

    /** The accelerator that every node of the partition has. */
    Optional<String> gres(String partition) {
        List<Optional<String>> kinds =
                shapes(partition).map(Shape::gres).distinct().toList();
        return kinds.size() == 1 ? kinds.get(0) : Optional.empty();
    }

    private boolean isGiven(String partition, String pattern) {
        return site.sets(pattern)
                || Stream.ofNullable(site.spec().partitions().get(partition))
                        .flatMap(spec -> spec.settings().keySet().stream())
                        .anyMatch(key -> key.matches("(?i)" + pattern));
    }

    /** A node as Slurm hands it out. */
    record Shape(long cpus, long memoryMi, Optional<String> gres, long devices) {}

    private Stream<Shape> shapes(String partition) {
        return members(partition).stream()
                .map(group -> external(group)
                        .map(Partitions::shape)
                        .orElseGet(() -> shape(site.workers().stream()
                                .filter(pool -> pool.name().equals(group))
                                .findFirst()
                                .orElseThrow())));
    }

    private static Shape shape(ExternalNodesSpec nodes) {
        return new Shape(
                nodes.cpus(),
                nodes.memory().units() / Quantity.MI,
                nodes.accelerator().map(devices -> devices.vendor().gres()),
                nodes.accelerator().map(ExternalNodesSpec.Devices::count).orElse(0));
    }

    Shape shape(Pool pool) {
        WorkerSize size = WorkerSize.of(site, pool);
        return new Shape(
                size.cpus(pool),
                WorkerSize.memoryForJobsMi(size.limits().get(Resources.MEMORY)),
                pool.accelerator().map(devices -> devices.vendor().gres()),
                pool.accelerator().map(Pool.Accelerator::count).orElse(0L));
    }
}
