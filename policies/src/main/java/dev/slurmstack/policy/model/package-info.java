/** Internal. What the rules see: nodes, workloads and the objects around them, wherever they were read from. */
package dev.slurmstack.policy.model;
