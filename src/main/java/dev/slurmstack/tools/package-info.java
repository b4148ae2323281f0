/** Internal. Finds, installs and runs the programs that we use. */
package dev.slurmstack.tools;
