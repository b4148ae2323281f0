/** Internal. The {@code slurmstack} command: arguments and output, and no rule of the domain. */
package dev.slurmstack.cli;
