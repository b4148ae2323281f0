package dev.slurmstack.feature.monitoring;

/** Whether there is a Prometheus, and whose it is. */
public enum MonitoringSpec {
    TRUE,
    FALSE,
    EXISTING
}
