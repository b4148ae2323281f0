/** Internal, but for {@link dev.slurmstack.program.Program}. The Pulumi program: from Pulumi's config to a checked plan, and from the plan to a stack. */
package dev.slurmstack.program;
