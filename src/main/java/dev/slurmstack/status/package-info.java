/** Internal. What a deployed cluster is doing now. It only reads. */
package dev.slurmstack.status;
