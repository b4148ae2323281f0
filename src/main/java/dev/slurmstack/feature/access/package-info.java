/** Internal. IAM roles for jobs and shells. */
package dev.slurmstack.feature.access;
