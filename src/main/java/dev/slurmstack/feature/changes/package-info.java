/** Internal. Shrinks, moves and upgrades that wait for jobs. */
package dev.slurmstack.feature.changes;
