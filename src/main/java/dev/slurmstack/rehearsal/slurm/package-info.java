/** Internal. A real slurmctld on the files that a stack generates. */
package dev.slurmstack.rehearsal.slurm;
