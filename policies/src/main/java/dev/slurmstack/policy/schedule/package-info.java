/** Internal. What kube-scheduler would do: where each pod may go, whether all fit together, and whether the order matters. */
package dev.slurmstack.policy.schedule;
