/** Internal. The user's own charts. */
package dev.slurmstack.feature.releases;
