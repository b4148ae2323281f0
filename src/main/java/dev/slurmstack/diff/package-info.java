/** Internal. What a change between two versions of a stack does to jobs, data and the bill. */
package dev.slurmstack.diff;
