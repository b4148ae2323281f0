/** Internal. Slurm's topology and the drain mirror, which share the agent that annotates Nodes. */
package dev.slurmstack.feature.topology;
