/** Internal. Jobs in containers. */
package dev.slurmstack.feature.pyxis;
