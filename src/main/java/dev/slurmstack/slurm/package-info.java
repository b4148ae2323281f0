/** Internal. Slurm's own syntax and rules: host lists, configuration files and topology. It knows nothing of Kubernetes. */
package dev.slurmstack.slurm;
