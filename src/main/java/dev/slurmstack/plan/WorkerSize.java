package dev.slurmstack.plan;

import static dev.slurmstack.data.Json.obj;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slurmstack.eks.Addon;
import dev.slurmstack.eks.Allocatable;
import dev.slurmstack.eks.InstanceType;
import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;
import dev.slurmstack.spec.EksSpec;
import dev.slurmstack.spec.Sections;
import java.util.Optional;

/** What a worker takes of its node: all of it, less what must run beside it. */
record WorkerSize(Resources requests, Resources limits) {
    private static final Resources HEADROOM_ON_EKS = Resources.of(100, 256);
    private static final Resources HEADROOM_ON_EXISTING = Resources.of(1000, 2048);

    /** On a node with less than this to spare, the policies say that the worker does not fit. */
    private static final Resources LEAST = Resources.of(100, 256);

    /** What AWS's own examples give libfabric. */
    private static final long HUGEPAGES_MI = 5120;

    static WorkerSize of(Site site, Pool pool) {
        Resources headroom = (pool.group().isPresent() ? HEADROOM_ON_EKS : HEADROOM_ON_EXISTING)
                .overriddenBy(Resources.of(pool.spec().headroom()));
        // Any node may get every service pod, and a worker may be the last to arrive or the first.
        Resources services = Requests.ofServices(site).stream()
                .filter(service -> service.mayRunOn(pool))
                .map(Requests.Service::requests)
                .reduce(Resources.NONE, Resources::plus);
        Resources free = pool.nodes()
                .allocatable()
                .minus(headroom)
                .minus(services)
                // The DNS of a control plane that is not ours may run on any node.
                .minus(
                        site.spec().eks().flatMap(EksSpec::controlPlane).isPresent()
                                ? Addon.COREDNS.serviceRequests()
                                : Resources.NONE)
                .minus(Requests.ofDaemons(site, pool))
                .minus(Sections.all(Feature.class)
                        .map(feature -> feature.roomOn(site, pool, headroom))
                        .reduce(Resources.NONE, Resources::plus))
                .minus(Requests.HELPER)
                .minus(SlurmPod.worker(site, pool).extras().requests());
        long milliCpu = free.get(Resources.CPU);
        // Rounded down, so that a small change to the services does not restart every worker.
        long cpuStep = pool.hostsServices() && milliCpu >= 1000 ? 1000 : 100;
        Resources requests = Resources.of(
                        milliCpu / cpuStep * cpuStep, free.get(Resources.MEMORY) / Quantity.MI / 256 * 256)
                .max(LEAST);
        Resources devices = pool.accelerator()
                .map(found -> Resources.NONE.with(found.resource(), found.count()))
                .orElse(Resources.NONE);
        if (pool.hasEfa()) {
            devices = devices.with(Allocatable.EFA, pool.nodes().allocatable().get(Allocatable.EFA))
                    .with(Allocatable.HUGEPAGES, HUGEPAGES_MI * Quantity.MI);
        }
        return sized(requests.plus(devices), pool);
    }

    /** Limits decide what Slurm hands to jobs. A CPU limit costs them a whole core, so only shared nodes get one. */
    private static WorkerSize sized(Resources usual, Pool pool) {
        Resources requests = Requests.requested(usual, pool.spec().pod());
        return new WorkerSize(
                requests,
                requests.only(name -> pool.hostsServices() || !name.equals(Resources.CPU))
                        .overriddenBy(Resources.of(pool.spec().pod().resources().limits())));
    }

    ObjectNode toResources() {
        return obj("requests", requests, "limits", limits);
    }

    /** What Slurm may hand out of a limit in bytes. The rest is for slurmd and its helpers, which share the limit. */
    static long memoryForJobsMi(long limit) {
        long mebibytes = limit / Quantity.MI;
        return mebibytes - Math.min(mebibytes / 4, Math.max(256, Math.min(4096, mebibytes / 50)));
    }

    /** The CPUs that Slurm sees. With no limit those are the whole machine's, also what Kubernetes keeps for itself. */
    long cpus(Pool pool) {
        long offered = (pool.nodes().allocatable().overriddenBy(limits).get(Resources.CPU) + 999) / 1000;
        Optional<Integer> machine =
                pool.spec().instanceType().map(InstanceType::vcpus).or(pool.spec()::cpus);
        return Math.max(
                1,
                machine.filter(all -> limits.get(Resources.CPU) == 0)
                        .map(Long::valueOf)
                        .orElse(offered));
    }
}
