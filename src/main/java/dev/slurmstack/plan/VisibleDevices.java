package dev.slurmstack.plan;

import dev.slurmstack.eks.Vendor;

/** Tells a job which Neuron or Ascend devices are its own. Slurm does that only for GPUs. */
final class VisibleDevices {
    /** A relative name, so that Slurm hands the file to every node. */
    static final String TASK_PROLOG = "task-prolog-devices.sh";

    private VisibleDevices() {}

    /** Slurm has one task prolog, and the user's own comes first. */
    static boolean isNeeded(Site site) {
        return site.vendors().stream().anyMatch(vendor -> vendor != Vendor.NVIDIA) && !site.sets("TaskProlog");
    }
}
