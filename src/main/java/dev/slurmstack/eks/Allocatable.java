package dev.slurmstack.eks;

import dev.slurmstack.kube.Quantity;
import dev.slurmstack.kube.Resources;

/** What the kubelet of an EKS AL2023 node leaves for pods. Memory is an estimate that errs on the low side. */
public final class Allocatable {
    public static final String EFA = "vpc.amazonaws.com/efa";
    public static final String HUGEPAGES = "hugepages-2Mi";

    /** The hypervisor and the kernel keep up to this share of an instance's nominal memory. */
    private static final double VISIBLE_MEMORY = 0.925;

    private static final long EVICTION_THRESHOLD_MI = 100;

    /** AWS documents 5,128 pages on a node with EFA; real nodes have more. */
    private static final long HUGEPAGES_MI = 5128 * 2;

    /** Real p4de and p5 nodes keep this much in huge pages for each vCPU, and it comes out of their memory. */
    private static final long HUGEPAGES_MI_PER_VCPU = 221;

    private Allocatable() {}

    public static Resources of(InstanceType type, int diskGi, int efas) {
        int pods = maxPods(type);
        long memoryMi = (long) (type.memoryMi() * VISIBLE_MEMORY) - (255 + 11L * pods) - EVICTION_THRESHOLD_MI;
        // A tenth of the disk is the eviction threshold; the rest covers the reserved GiB and the file system.
        long diskMi = Math.max(0, diskGi * 1024L * 89 / 100 - 1024);
        Resources offered = Resources.of(
                        type.vcpus() * 1000L - reservedMilliCpu(type.vcpus()),
                        Math.max(
                                0,
                                memoryMi
                                        - (efas > 0
                                                ? Math.max(HUGEPAGES_MI, HUGEPAGES_MI_PER_VCPU * type.vcpus())
                                                : 0)))
                .with(Resources.PODS, pods)
                .with(Resources.DISK, diskMi * Quantity.MI);
        if (efas > 0) {
            offered = offered.with(EFA, efas).with(HUGEPAGES, HUGEPAGES_MI * Quantity.MI);
        }
        return type.vendor().isPresent() ? offered.with(type.vendor().get().resource(), type.accelerators()) : offered;
    }

    public static int maxPods(InstanceType type) {
        return Math.min(type.interfaces() * (type.addressesPerInterface() - 1) + 2, type.vcpus() < 30 ? 110 : 250);
    }

    /** 6% of the first vCPU, 1% of the second, 0.5% of the next two and 0.25% of the rest. */
    private static long reservedMilliCpu(int vcpus) {
        return 60 + (vcpus > 1 ? 10 : 0) + 5L * Math.max(0, Math.min(vcpus, 4) - 2) + 5L * Math.max(0, vcpus - 4) / 2;
    }
}
