/** Internal. Metrics, their dashboard and alerts, and the daemons' logs. */
package dev.slurmstack.feature.monitoring;
