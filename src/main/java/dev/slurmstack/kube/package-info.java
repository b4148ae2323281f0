/** Internal. Kubernetes values and their matching rules, shared by the plan and the policies. */
package dev.slurmstack.kube;
