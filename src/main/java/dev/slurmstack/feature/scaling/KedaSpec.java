package dev.slurmstack.feature.scaling;

/** Where KEDA comes from. */
public enum KedaSpec {
    INSTALL,
    EXISTING
}
