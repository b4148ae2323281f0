/** Internal. slurmdbd and its database. */
package dev.slurmstack.feature.accounting;
