/** Internal. The policies: readers build a model of the cluster, and rules judge it. */
package dev.slurmstack.policy;
