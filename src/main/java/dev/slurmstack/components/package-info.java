/** Thin Pulumi components. Each turns one part of a {@link dev.slurmstack.plan.Plan} into resources. */
package dev.slurmstack.components;
