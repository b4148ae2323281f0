/** Internal. What {@code init} writes: a project that depends on the library. */
package dev.slurmstack.scaffold;
