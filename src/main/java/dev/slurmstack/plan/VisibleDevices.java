package dev.slurmstack.plan;

/** Tells a job which Neuron or Ascend devices are its own. Slurm does that only for GPUs. */
public final class VisibleDevices {

    private VisibleDevices() {}

    /** Slurm has one task prolog, and the user's own comes first. */
    public static boolean isNeeded(Site site) {
        return site.vendors().stream().anyMatch(vendor -> !vendor.isGpu()) && !site.sets("TaskProlog");
    }
}
