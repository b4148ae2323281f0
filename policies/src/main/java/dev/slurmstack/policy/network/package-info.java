/** Internal: the connections that a cluster needs, and what its NetworkPolicies make of them. */
package dev.slurmstack.policy.network;
