package dev.slurmstack.plan;

import static java.util.stream.Collectors.joining;

import dev.slurmstack.kube.Quantity;
import dev.slurmstack.spec.ExternalNodesSpec;
import dev.slurmstack.spec.PartitionSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Slurm's partitions: one for each pool and each set of external nodes, and those that the user adds. */
record Partitions(Site site) {
    /** The lines that the operator does not write: external nodes, and every partition that is not a pool's own. */
    List<String> lines() {
        List<String> lines = new ArrayList<>();
        site.spec().externalNodes().forEach((name, nodes) -> {
            lines.add("NodeName=" + hosts(nodes) + " CPUs=" + nodes.cpus() + " RealMemory="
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

    static String hosts(ExternalNodesSpec nodes) {
        return nodes.names().text().strip().replaceAll("[\\s,]+", ",");
    }

    String settingsOf(String name) {
        Map<String, String> settings = new LinkedHashMap<>();
        if (name.equals(defaultPartition())) {
            settings.put("Default", "YES");
        }
        Optional<PartitionSpec> given =
                Optional.ofNullable(site.spec().partitions().get(name));
        // Slurm takes one default for memory, and a partition's hides the cluster's.
        if (Stream.concat(
                        site.spec().slurmConf().keySet().stream(),
                        given.stream().flatMap(spec -> spec.settings().keySet().stream()))
                .noneMatch(key -> key.matches("(?i)DefMemPer.*"))) {
            settings.put(
                    "DefMemPerCPU",
                    Long.toString(members(name).stream()
                            .mapToLong(this::memoryPerCpuMi)
                            .min()
                            .orElseThrow()));
        }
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

    private List<String> groups() {
        return Stream.concat(site.workers().stream().map(Pool::name), site.spec().externalNodes().keySet().stream())
                .toList();
    }

    private List<String> members(String partition) {
        return groups().contains(partition)
                ? List.of(partition)
                : site.spec().partitions().get(partition).pools();
    }

    private Optional<ExternalNodesSpec> external(String group) {
        return Optional.ofNullable(site.spec().externalNodes().get(group));
    }

    private long memoryPerCpuMi(String group) {
        return external(group)
                .map(nodes -> Math.max(1, nodes.memory().units() / Quantity.MI / nodes.cpus()))
                .orElseGet(() -> {
                    Pool pool = site.workers().stream()
                            .filter(candidate -> candidate.name().equals(group))
                            .findFirst()
                            .orElseThrow();
                    return WorkerSize.of(site, pool).memoryPerCpuMi(pool);
                });
    }
}
