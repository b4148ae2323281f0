package dev.slurmstack.plan;

import static java.util.stream.Collectors.joining;

import dev.slurmstack.eks.Vendor;
import dev.slurmstack.spec.PoolSpec;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What we add to the operator's slurm.conf, and the files beside it. */
record SlurmSettings(Site site) {
    private static final int OPERATORS_MOST_NODES = 1024;

    /** Settings that chart 1.2 no longer makes, and without which devices, confinement and restarts do not work. */
    String extraConf() {
        Map<String, String> settings = new LinkedHashMap<>();
        if (!gresTypes().isEmpty()) {
            settings.put("GresTypes", String.join(",", gresTypes()));
        }
        // A worker's pod marks its node down as it stops, and Slurm would leave it so.
        settings.put("ReturnToService", "2");
        settings.put("ProctrackType", "proctrack/cgroup");
        settings.put("TaskPlugin", "task/cgroup,task/affinity");
        settings.put("PrologFlags", "Contain");
        settings.put("SelectTypeParameters", "CR_Core_Memory");
        int nodes =
                site.workers().stream().mapToInt(pool -> pool.nodes().size()).sum();
        if (nodes > OPERATORS_MOST_NODES) {
            settings.put("MaxNodeCount", Integer.toString(2 * Integer.highestOneBit(nodes)));
        }
        return settings.entrySet().stream().map(Object::toString).collect(joining("\n"));
    }

    private List<String> gresTypes() {
        return site.workers().stream()
                .flatMap(pool -> pool.accelerator().stream())
                .map(devices -> devices.vendor().gres())
                .distinct()
                .sorted()
                .toList();
    }

    /** A job that names no partition goes to the cheapest kind of pool. */
    String partition(Pool pool) {
        Pool usual = site.workers().stream()
                .min(Comparator.comparing(
                                (Pool candidate) -> candidate.accelerator().isPresent())
                        .thenComparing(Pool::name))
                .orElseThrow();
        return (usual.equals(pool) ? "Default=YES " : "") + "DefMemPerCPU="
                + WorkerSize.of(site, pool).memoryPerCpuMi(pool);
    }

    Map<String, String> files() {
        Map<String, String> files = new TreeMap<>();
        // This file replaces the operator's, so its two lines come first.
        files.put("cgroup.conf", """
                CgroupPlugin=cgroup/v2
                IgnoreSystemd=yes
                ConstrainCores=yes
                ConstrainDevices=yes
                ConstrainRAMSpace=yes
                """);
        if (!gresTypes().isEmpty()) {
            files.put(
                    "gres.conf",
                    site.workers().stream()
                            .flatMap(pool -> pool.accelerator().map(devices -> gresLine(pool, devices)).stream())
                            .collect(joining("\n", "AutoDetect=off\n", "\n")));
        }
        return files;
    }

    /**
     * All workers share the file, and a missing device is fatal, so each line names its pool. It names every worker
     * that the pool could have: after a resize, new workers may start before the controller sees a new file.
     */
    private static String gresLine(Pool pool, Pool.Accelerator devices) {
        String nodes = "NodeName=" + pool.name() + "-[0-" + (PoolSpec.MOST_NODES - 1) + "] ";
        if (devices.vendor() == Vendor.NVIDIA) {
            return nodes + "AutoDetect=nvidia";
        }
        // Ascend has no detector, and Neuron's would call its devices GPUs.
        String range = devices.count() == 1 ? "0" : "[0-" + (devices.count() - 1) + "]";
        return nodes + "Name=" + devices.vendor().gres() + " File="
                + devices.vendor().devicePrefix() + range;
    }
}
