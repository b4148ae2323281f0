/** Internal. A real Kubernetes control plane on loopback, and stand-ins for what would run on its nodes. */
package dev.slurmstack.rehearsal.cluster;
