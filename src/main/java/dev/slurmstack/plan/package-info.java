/** Pure functions from a stack's spec to plain data: pools, placement, chart values and Slurm's files. */
package dev.slurmstack.plan;
