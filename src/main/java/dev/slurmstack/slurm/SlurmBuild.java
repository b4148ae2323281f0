package dev.slurmstack.slurm;

/**
 * What a controller's image tells of its Slurm.
 *
 * @param named whether the image names the version; otherwise that is the one which we deploy
 * @param stock whether it is Slinky's own image, which has no plugin but Slurm's
 */
public record SlurmBuild(SlurmVersion version, boolean named, boolean stock) {
    /** Whether our tables are of exactly this series. */
    public boolean isNewest() {
        return named && version.equals(SlurmKeys.NEWEST);
    }

    /** Whether it is the series of our tables, or one that Slinky ran before it. */
    public boolean isRecent() {
        return version.has(SlurmVersion.DYNAMIC_TOPOLOGY) && SlurmKeys.NEWEST.has(version);
    }
}
