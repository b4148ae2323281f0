/** Internal. Hands a plan to the policy readers as the resources that it would become, and runs the rules. */
package dev.slurmstack.preflight;
