/** Internal: finding out how to place the pods of a chart that we do not know. */
package dev.slurmstack.placing;
