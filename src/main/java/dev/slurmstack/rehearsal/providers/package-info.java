/** Internal. Stand-ins for Pulumi's AWS and Kubernetes providers, and for its Java host. */
package dev.slurmstack.rehearsal.providers;
