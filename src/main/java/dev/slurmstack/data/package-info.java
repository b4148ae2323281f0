/** Internal. Reading and writing YAML and JSON, and reporting bad input. It knows nothing of the domain. */
package dev.slurmstack.data;
