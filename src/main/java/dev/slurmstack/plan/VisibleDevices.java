package dev.slurmstack.plan;

/** Tells a job which Neuron or Ascend devices are its own. Slurm does that only for GPUs. */
public final class VisibleDevices {
    /** A relative name, so that Slurm hands the file to every node. */
    public static final String TASK_PROLOG = "task-prolog-devices.sh";

    private VisibleDevices() {}

    /** Slurm has one task prolog, and the user's own comes first. */
    public static boolean isNeeded(Site site) {
        return site.vendors().stream().anyMatch(vendor -> !vendor.isGpu()) && !site.sets("TaskProlog");
    }
}
