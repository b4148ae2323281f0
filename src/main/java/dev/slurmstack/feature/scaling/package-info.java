/** Internal. Pools that follow the queue. */
package dev.slurmstack.feature.scaling;
