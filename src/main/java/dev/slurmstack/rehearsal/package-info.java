/** Internal. Runs the real Pulumi engine against a throwaway local cluster. */
package dev.slurmstack.rehearsal;
