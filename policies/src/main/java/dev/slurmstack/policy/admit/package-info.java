/** Internal: what the API server refuses, by validation and by its admission plugins. Tests hold it against the real one. */
package dev.slurmstack.policy.admit;
