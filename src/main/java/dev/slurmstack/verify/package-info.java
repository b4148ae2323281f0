/** Internal. Acceptance checks on a deployed cluster, made with real jobs. The one package that reaches a user's cluster. */
package dev.slurmstack.verify;
