package dev.slurmstack.spec;

/** A Slurm service that runs no script of the user's. */
public record ServiceSpec(@Inline PodKeys pod, @Inline AdditionsSpec additions) {}
