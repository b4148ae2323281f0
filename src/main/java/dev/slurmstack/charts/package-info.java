/** Internal. The pinned charts, their profiles, and rendering a release with Helm. */
package dev.slurmstack.charts;
