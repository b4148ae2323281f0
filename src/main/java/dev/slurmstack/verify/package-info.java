/** Internal. Acceptance checks on a deployed cluster, made with real jobs. Its {@code Kubectl} is the one way to a user's cluster. */
package dev.slurmstack.verify;
