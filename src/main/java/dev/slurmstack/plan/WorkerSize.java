package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;

/**
 * What a worker takes of its node: all of it, less what must run beside it.
 *
 * @param shared whether service pods may run on its node
 */
record WorkerSize(Resources requests, boolean shared) {
    private static final Resources HEADROOM_ON_EKS = Resources.of(100, 256);
    private static final Resources HEADROOM_ON_EXISTING = Resources.of(1000, 2048);

    /** On a node with less than this to spare, the policies say that the worker does not fit. */
    private static final Resources LEAST = Resources.of(100, 256);

    static WorkerSize of(Site site, Pool pool) {
        Resources headroom = (pool.group().isPresent() ? HEADROOM_ON_EKS : HEADROOM_ON_EXISTING)
                .overriddenBy(Resources.of(pool.spec().headroom()));
        // Any node may get every service pod, and a worker may be the last to arrive or the first.
        Resources services = pool.hostsServices() ? Requests.ofServices(site) : Resources.NONE;
        Resources free = pool.nodes()
                .allocatable()
                .minus(headroom)
                .minus(services)
                .minus(Requests.ofDaemons(site, pool))
                .minus(Requests.HELPER);
        long milliCpu = free.get(Resources.CPU);
        // Rounded down, so that a small change to the services does not restart every worker.
        long cpuStep = pool.hostsServices() && milliCpu >= 1000 ? 1000 : 100;
        Resources requests = Resources.of(
                        milliCpu / cpuStep * cpuStep, free.get(Resources.MEMORY) / Quantity.MI / 256 * 256)
                .max(LEAST);
        return new WorkerSize(
                pool.accelerator()
                        .map(devices -> requests.with(devices.resource(), devices.count()))
                        .orElse(requests),
                pool.hostsServices());
    }

    /** Limits decide what Slurm hands to jobs. A CPU limit costs them a whole core, so only shared nodes get one. */
    ObjectNode toResources() {
        return obj("requests", requests, "limits", requests.only(name -> shared || !name.equals(Resources.CPU)));
    }

    /** Without a default, each job takes all the memory of its node. */
    long memoryPerCpuMi(Pool pool) {
        long cpus = (long) Math.ceil((shared ? requests : pool.nodes().allocatable()).get(Resources.CPU) / 1000.0);
        return Math.max(1, requests.get(Resources.MEMORY) / Quantity.MI / Math.max(1, cpus));
    }
}
