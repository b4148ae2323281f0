/** Internal. File systems that login and workers share. */
package dev.slurmstack.feature.storage;
