package dev.slurmstack.plan;

import static java.util.stream.Collectors.joining;

import dev.slurmstack.eks.Vendor;
import dev.slurmstack.slurm.ConfLine;
import dev.slurmstack.slurm.Hostlist;
import dev.slurmstack.spec.PoolSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What we add to the operator's slurm.conf, and the files beside it. */
record SlurmSettings(Site site, SlurmShare share) {
    private static final int OPERATORS_MOST_NODES = 1024;

    /** Settings that chart 1.2 no longer makes, and without which devices, confinement and restarts do not work. */
    String extraConf() {
        Map<String, String> settings = new LinkedHashMap<>();
        if (!site.gresTypes().isEmpty()) {
            settings.put("GresTypes", String.join(",", site.gresTypes()));
        }
        // A worker's pod marks its node down as it stops, and Slurm would leave it so.
        settings.put("ReturnToService", "2");
        settings.put("ProctrackType", "proctrack/cgroup");
        settings.put("TaskPlugin", "task/cgroup,task/affinity");
        settings.put("PrologFlags", "Contain");
        settings.put("SelectTypeParameters", "CR_Core_Memory");
        settings.putAll(share.settings());
        int nodes =
                site.workers().stream().mapToInt(pool -> pool.nodes().size()).sum()
                        + site.spec().externalNodes().values().stream()
                                .mapToInt(external -> external.names().names().size())
                                .sum();
        // A worker that starts or stops may have two records.
        nodes *= site.tellsSlurmOfMissingWorkers() ? 2 : 1;
        if (nodes > OPERATORS_MOST_NODES) {
            settings.put("MaxNodeCount", Integer.toString(2 * Integer.highestOneBit(nodes)));
        }
        settings.putAll(forJobs());
        override(settings, site.spec().slurmConf());
        share.flags().forEach((key, flag) -> Stream.of(flag.split(",")).forEach(one -> addFlag(settings, key, one)));
        if (!socketLayout().isEmpty()) {
            addFlag(settings, "SlurmdParameters", socketLayout());
        }
        return Stream.concat(
                        settings.entrySet().stream()
                                .map(setting -> setting.getKey() + "=" + ConfLine.written(setting.getValue())),
                        new Partitions(site).lines().stream())
                .collect(joining("\n"));
    }

    private Map<String, String> forJobs() {
        Map<String, String> settings = new LinkedHashMap<>();
        // Jobs take slurmd's limit, and not that of the shell that submits them. The two keys exclude each other.
        if (!site.sets("PropagateResourceLimits")) {
            settings.put("PropagateResourceLimitsExcept", "MEMLOCK");
        }
        // We cannot know that a bare-metal host has the plugin, and without it every srun there would fail.
        if (site.spec().externalNodes().isEmpty()) {
            settings.put("MpiDefault", "pmix");
        }
        TaskProlog.of(site).ifPresent(script -> settings.put("TaskProlog", TaskProlog.FILE));
        // A job that is forbidden or too large is then refused, where it would wait for ever. So is every job for a
        // partition with no record.
        if (site.tellsSlurmOfMissingWorkers()
                || site.spec().partitions().values().stream()
                                .anyMatch(
                                        partition -> !partition.allowAccounts().isEmpty())
                        && site.workers().stream().allMatch(pool -> pool.nodes().size() > 0)) {
            settings.put("EnforcePartLimits", "ANY");
        }
        return settings;
    }

    /** How workers count their sockets; empty for Slurm's own way. A GPU's CPUs must be exactly one socket's. */
    String socketLayout() {
        List<String> given = site.spec().slurmConf().entrySet().stream()
                .filter(setting -> setting.getKey().equalsIgnoreCase("SlurmdParameters"))
                .flatMap(setting -> Stream.of(setting.getValue().split(",")))
                .filter(flag -> flag.matches("(?i).*_as_socket"))
                .toList();
        return given.stream()
                .findFirst()
                .orElse(
                        site.vendors().stream()
                                        .anyMatch(vendor -> vendor.detector().isPresent())
                                ? "numa_node_as_socket"
                                : "");
    }

    /** Adds to a list that the user may have set too. */
    private static void addFlag(Map<String, String> settings, String key, String flag) {
        settings.merge(
                settings.keySet().stream()
                        .filter(key::equalsIgnoreCase)
                        .findFirst()
                        .orElse(key),
                flag,
                (flags, added) ->
                        Stream.of(flags.split(",")).anyMatch(added::equalsIgnoreCase) ? flags : flags + "," + added);
    }

    /** Slurm's keys are the same in any case. */
    static void override(Map<String, String> ours, Map<String, String> users) {
        users.forEach((key, value) -> {
            ours.keySet().removeIf(key::equalsIgnoreCase);
            ours.put(key, value);
        });
    }

    Map<String, String> epilogs() {
        Map<String, String> scripts = new TreeMap<>(share.epilogs());
        site.spec().epilog().ifPresent(script -> scripts.put("50-stack.sh", Scripts.executable(script)));
        if (VisibleDevices.isNeeded(site)) {
            scripts.put("20-devices.sh", Scripts.text(Scripts.class, "devices-epilog.sh"));
        }
        return scripts;
    }

    Map<String, String> prologs() {
        Map<String, String> scripts = new TreeMap<>();
        site.spec().prolog().ifPresent(script -> scripts.put("50-stack.sh", Scripts.executable(script)));
        scripts.putAll(share.prologs());
        if (VisibleDevices.isNeeded(site)) {
            scripts.put("20-devices.sh", Scripts.text(Scripts.class, "devices-prolog.sh"));
        }
        return scripts;
    }

    Map<String, String> files() {
        Map<String, String> files = new TreeMap<>();
        files.put("cgroup.conf", CgroupConf.of(site.spec()));
        TaskProlog.of(site).ifPresent(script -> files.put(TaskProlog.FILE, script));
        if (!site.gresTypes().isEmpty()) {
            // Each line names every worker that its pool could have: after a resize, new ones may start before the
            // controller sees a new file.
            Stream<String> ofPools = site.workers().stream()
                    .flatMap(pool -> pool.accelerator().stream()
                            .map(devices -> gresLine(
                                    Hostlist.range(pool.name() + "-", PoolSpec.MOST_NODES),
                                    devices.vendor(),
                                    devices.count())));
            Stream<String> ofHosts = site.spec().externalNodes().values().stream()
                    .flatMap(nodes -> nodes.accelerator().stream()
                            .map(devices -> gresLine(Partitions.hosts(nodes), devices.vendor(), devices.count())));
            files.put("gres.conf", Stream.concat(ofPools, ofHosts).collect(joining("\n", "AutoDetect=off\n", "\n")));
        }
        files.putAll(share.files());
        if (!share.plugins().isEmpty()) {
            files.put("plugstack.conf", String.join("\n", share.plugins()) + "\n");
        }
        return files;
    }

    /** All workers share the file, and a missing device is fatal, so each line names its nodes. */
    private static String gresLine(String nodes, Vendor vendor, long count) {
        return "NodeName=" + nodes
                + vendor.detector()
                        .map(name -> " AutoDetect=" + name)
                        .orElse(" Name=" + vendor.gres() + " File=" + Hostlist.range(vendor.devicePrefix(), count));
    }
}
