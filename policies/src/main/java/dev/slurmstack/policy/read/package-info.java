/** Internal. Readers: they build the model from Pulumi resources, Helm releases or plain manifests. */
package dev.slurmstack.policy.read;
