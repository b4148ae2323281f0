/** Internal. Checks that drain a faulty node. */
package dev.slurmstack.feature.health;
