/** Internal, but for {@link dev.slurmstack.plan.Plan} and what it hands out. The cluster, its pools and the Slurm release, which every stack has. */
package dev.slurmstack.plan;
