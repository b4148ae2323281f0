/** Internal: whether an AWS account can supply the nodes of a stack's pools. */
package dev.slurmstack.capacity;
