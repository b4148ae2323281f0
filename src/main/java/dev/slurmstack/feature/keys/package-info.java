/** Internal. Replacing the Slurm and JWT keys. */
package dev.slurmstack.feature.keys;
