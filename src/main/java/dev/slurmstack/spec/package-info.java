/** Internal, but for {@link dev.slurmstack.spec.StackFile}. The stack file: its records, and reading and validating it. {@link dev.slurmstack.spec.StackFile} is the way in. */
package dev.slurmstack.spec;
